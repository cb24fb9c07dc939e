package pgp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// MaxMessageSize is the most bytes that Decrypt unpacks. Without a limit, a
// few kilobytes of compressed data could fill the memory.
const MaxMessageSize = 16 << 20

// maxParties is the most recipients and signers, together, of one message. Each
// costs time, and compression can pack a million into a small mail.
const maxParties = 64

var errTooManyParties = fmt.Errorf("the OpenPGP message has more than %d recipients and signers; encrypt it to the umpire and yourself alone", maxParties)

// ErrNoPrivateKey is Decrypt's answer to an encrypted message and a nil key.
var ErrNoPrivateKey = errors.New("the mail is encrypted and there is no private key here to open it; use a copy that is not encrypted")

// Encrypt returns data as an armoured message that only this key opens.
func (k *PublicKey) Encrypt(data []byte, now time.Time) (string, error) {
	const envelope = 2 << 10 // room for a session key under RSA
	var binary bytes.Buffer
	binary.Grow(len(data) + envelope)
	w, err := k.encrypter(&binary, now)
	if err != nil {
		return "", err
	}
	_, err = w.Write(data)
	if err := errors.Join(err, w.Close()); err != nil {
		return "", fmt.Errorf("cannot encrypt to key %s: %w", k.Fingerprint(), err)
	}
	return armour(openpgp.MessageType, binary.Bytes()), nil
}

func (k *PublicKey) encrypter(out io.Writer, now time.Time) (io.WriteCloser, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	now, err := allowingSkew(now, k.mayEncrypt)
	if err != nil {
		return nil, err
	}
	w, err := openpgp.Encrypt(out, []*openpgp.Entity{k.entity}, nil, nil, nil, settings(now))
	if err != nil {
		return nil, fmt.Errorf("cannot encrypt to key %s (%w); %s", k.Fingerprint(), err, makeNewKey)
	}
	return w, nil
}

// Message is the content of an OpenPGP message.
type Message struct {
	Data      []byte
	Encrypted bool       // false for the output of `gpg --sign`
	Signature *Signature // over Data and not yet verified; nil if unsigned
}

// Decrypt opens a message, armoured or binary. The key may be nil if the
// message is only signed. It takes no time because a key that has expired must
// still open old mail.
func Decrypt(message []byte, key *PrivateKey) (*Message, error) {
	binary, err := dearmour(message)
	if err != nil {
		return nil, unopened(err, key)
	}
	details, err := readMessage(binary, key)
	if err != nil {
		return nil, unopened(err, key)
	}
	// Tampering shows, and the signature appears, only at the end of the data.
	data, err := io.ReadAll(io.LimitReader(details.UnverifiedBody, MaxMessageSize+1))
	if err == nil && len(data) > MaxMessageSize {
		err = pgperrors.ErrMessageTooLarge
	}
	if err != nil {
		return nil, unopened(err, key)
	}
	opened := &Message{Data: data, Encrypted: details.IsEncrypted}
	if details.IsSigned {
		if opened.Signature, err = detach(details, data); err != nil {
			return nil, err
		}
	}
	return opened, nil
}

func readMessage(binary []byte, key *PrivateKey) (details *openpgp.MessageDetails, err error) {
	ring := &decryptionRing{}
	defer func() {
		if ring.parties > maxParties {
			_, details, err = recover(), nil, errTooManyParties
		}
	}()
	if key != nil {
		key.public.mu.Lock()
		defer key.public.mu.Unlock()
		ring.EntityList = openpgp.EntityList{key.public.entity}
	}
	details, err = openpgp.ReadMessage(bytes.NewReader(binary), ring, nil, settings(time.Time{}))
	if err != nil {
		return nil, err
	}
	// Signatures are verified later. Left to itself, the library would check
	// one made by this key while reading, outside the lock.
	for _, candidate := range details.SignatureCandidates {
		candidate.SignedByEntity = nil
	}
	return details, nil
}

// decryptionRing also offers its key for a hidden recipient, whose ID is zero.
type decryptionRing struct {
	openpgp.EntityList
	parties int
}

// EntitiesById is asked about each recipient and signer. It cannot return an
// error, so only a panic stops the library, and readMessage catches that.
func (r *decryptionRing) EntitiesById(id uint64) []*openpgp.Entity { //nolint:revive // the library's interface spells it so
	if r.parties++; r.parties > maxParties {
		panic(errTooManyParties)
	}
	if id == 0 {
		return r.EntityList
	}
	return r.EntityList.EntitiesById(id)
}

func detach(details *openpgp.MessageDetails, data []byte) (*Signature, error) {
	for _, candidate := range details.SignatureCandidates {
		if candidate.CorrespondingSig == nil {
			continue
		}
		var binary bytes.Buffer
		if err := candidate.CorrespondingSig.Serialize(&binary); err != nil {
			return nil, damaged(err)
		}
		return ParseSignature(data, binary.Bytes())
	}
	return nil, damaged(errors.New("it is announced but missing"))
}

func unopened(cause error, key *PrivateKey) error {
	switch {
	case errors.Is(cause, errTooManyParties):
		return cause
	case errors.Is(cause, pgperrors.ErrKeyIncorrect) && key == nil:
		return ErrNoPrivateKey
	case errors.Is(cause, pgperrors.ErrKeyIncorrect):
		return fmt.Errorf("the mail is encrypted to another key or to a passphrase; encrypt it to key %s, which comes attached to the answer to `help`", key.Fingerprint())
	case errors.Is(cause, pgperrors.ErrMessageTooLarge):
		return fmt.Errorf("the OpenPGP message unpacks to more than %d MB; send it without large attachments", MaxMessageSize>>20)
	default:
		return fmt.Errorf("the OpenPGP message is damaged (%w); send it again, as an attachment or with PGP/MIME", cause)
	}
}
