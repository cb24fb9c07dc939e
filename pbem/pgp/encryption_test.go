package pgp

import (
	"bytes"
	"crypto"
	"errors"
	"sync"
	"testing"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

func TestOnlyTheRecipientDecrypts(t *testing.T) {
	key := newKey()
	sealed := []byte(must(key.Public().Encrypt([]byte("plot 0101"), epoch)))
	if got := must(Decrypt(sealed, key)); string(got.Data) != "plot 0101" || !got.Encrypted || got.Signature != nil {
		t.Errorf("got %+v", got)
	}
	other := newKey()
	_, err := Decrypt(sealed, other)
	wantError(t, err, "encrypt it to key "+other.Fingerprint())
	if _, err := Decrypt(sealed, nil); !errors.Is(err, ErrNoPrivateKey) {
		t.Errorf("without a key: %v", err)
	}
	binary := must(dearmour(sealed))
	binary[len(binary)-25] ^= 1
	_, err = Decrypt(binary, key)
	wantError(t, err, "damaged")
}

type closingBuffer struct{ bytes.Buffer }

func (*closingBuffer) Close() error { return nil }

func TestDecryptLimitsCompressedData(t *testing.T) {
	var message closingBuffer
	compressed := must(packet.SerializeCompressed(&message, packet.CompressionZIP, &packet.CompressionConfig{Level: 1}))
	literal := must(packet.SerializeLiteral(compressed, true, "", 0))
	must(literal.Write(make([]byte, MaxMessageSize+1)))
	wantError(t, literal.Close(), "")
	_, err := Decrypt(message.Bytes(), nil)
	wantError(t, err, "more than 16 MB")
}

func TestDecryptLimitsSigners(t *testing.T) {
	var message closingBuffer
	compressed := must(packet.SerializeCompressed(&message, packet.CompressionZIP, nil))
	signer := &packet.OnePassSignature{Version: 3, Hash: crypto.SHA256, PubKeyAlgo: packet.PubKeyAlgoEdDSA, KeyId: 1}
	for range 100 * maxParties {
		wantError(t, signer.Serialize(compressed), "")
	}
	wantError(t, compressed.Close(), "")
	_, err := Decrypt(message.Bytes(), nil)
	wantError(t, err, "more than 64 recipients and signers")
}

func TestOneKeyServesManyGoroutines(t *testing.T) {
	key := newKey()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			opened := must(Decrypt([]byte(must(key.Public().Encrypt([]byte("done"), epoch))), key))
			wantError(t, must(key.Sign(opened.Data, epoch)).Verify(key.Public(), epoch), "")
		})
	}
	group.Wait()
}
