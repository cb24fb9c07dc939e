package pgp

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"
	"strings"
	"time"

	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// ErrAltered means that the text is not the text that was signed.
var ErrAltered = errors.New("the text was changed after it was signed, perhaps by a mail program that wraps long lines; " + signSafely)

const (
	signSafely     = "sign with PGP/MIME, or run `gpg --clearsign orders.txt` and attach orders.txt.asc instead of pasting it"
	strongerDigest = "sign again with `gpg --digest-algo SHA256 --clearsign orders.txt`, and take any digest-algo line out of gpg.conf"
)

// Signature is a signature together with what it signs. Until Verify has
// passed, all of it is only a claim.
//
// To store one, keep Signed and Packet: ParseSignature gives the rest back.
type Signature struct {
	Signed []byte      // exactly the bytes that were signed
	Packet []byte      // the detached signature, binary
	Time   time.Time   // when it was made, by the signer's clock
	Issuer string      // the ID of the signing key or subkey, 16 hex digits
	Hash   crypto.Hash // the digest that it uses
}

// ParseSignature reads a detached signature, armoured or binary, over signed.
// Of several signatures it keeps the first, so that Time and Issuer always
// describe the one that Verify checks.
func ParseSignature(signed, signature []byte) (*Signature, error) {
	binary, err := dearmour(signature)
	if err != nil {
		return nil, damaged(err)
	}
	parsed, length, err := firstSignature(binary)
	if err != nil {
		return nil, err
	}
	return &Signature{
		Signed: signed,
		Packet: binary[:length],
		Time:   parsed.CreationTime.UTC(),
		Issuer: fmt.Sprintf("%016X", *parsed.IssuerKeyId),
		Hash:   parsed.Hash,
	}, nil
}

func firstSignature(binary []byte) (signature *packet.Signature, length int, err error) {
	r := bytes.NewReader(binary)
	p, err := packet.Read(r)
	var unsupported pgperrors.UnsupportedError
	if errors.As(err, &unsupported) && strings.HasPrefix(string(unsupported), "hash function") {
		return nil, 0, errors.New("the signature uses an outdated digest, such as MD5 or RIPEMD-160; " + strongerDigest)
	}
	if err != nil {
		return nil, 0, damaged(err)
	}
	signature, ok := p.(*packet.Signature)
	if !ok || signature.IssuerKeyId == nil {
		return nil, 0, damaged(errors.New("it names no signer"))
	}
	return signature, len(binary) - r.Len(), nil
}

// IsSignature reports whether a file is a detached signature, sound or not.
func IsSignature(data []byte) bool {
	if !isBinary(data) {
		return bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte(BeginSignature))
	}
	p, _ := packet.Read(bytes.NewReader(data))
	_, is := p.(*packet.Signature)
	return is
}

func damaged(cause error) error {
	return fmt.Errorf("the signature is damaged (%w); %s", cause, signSafely)
}

// Sign makes a detached signature over exactly these bytes.
func (k *PrivateKey) Sign(data []byte, now time.Time) (*Signature, error) {
	return k.sign(data, now, false)
}

func (k *PrivateKey) sign(data []byte, now time.Time, text bool) (*Signature, error) {
	key := k.public
	key.mu.Lock()
	defer key.mu.Unlock()
	if err := key.maySign(now); err != nil {
		return nil, err
	}
	var binary bytes.Buffer
	params := &openpgp.SignParams{TextSig: text, Config: settings(now)}
	if err := openpgp.DetachSignWithParams(&binary, []*openpgp.Entity{key.entity}, bytes.NewReader(data), params); err != nil {
		return nil, fmt.Errorf("cannot sign with key %s: %w", key.Fingerprint(), err)
	}
	return ParseSignature(data, binary.Bytes())
}

// Armoured is the detached signature as text.
func (s *Signature) Armoured() string { return armour(openpgp.SignatureType, s.Packet) }

// Intact reports whether Signed matches the 16 bits of its digest that the
// signature carries. It needs no key and proves nothing, but it tells a copy
// that was mangled in the mail from a good one.
func (s *Signature) Intact() bool {
	parsed, _, err := firstSignature(s.Packet)
	if err != nil {
		return false
	}
	digest, err := parsed.PrepareVerify()
	if err != nil {
		return false
	}
	if parsed.SigType == packet.SigTypeText {
		openpgp.NewCanonicalTextHash(digest).Write(s.Signed)
	} else {
		digest.Write(s.Signed)
	}
	digest.Write(parsed.HashSuffix)
	return bytes.HasPrefix(digest.Sum(nil), parsed.HashTag[:])
}

// Verify returns nil if key made this signature and is still good at now. An
// audit passes the time at which the letter arrived, not the present.
func (s *Signature) Verify(key *PublicKey, now time.Time) error {
	switch {
	case key == nil:
		return errors.New("there is no key to check the signature with; send your public key first")
	case s == nil:
		return errors.New("the letter is not signed; sign it in your mail program, or " + key.SignWith())
	}
	parsed, length, err := firstSignature(s.Packet)
	if err != nil {
		return err
	}
	key.mu.Lock()
	defer key.mu.Unlock()
	ring := openpgp.EntityList{key.entity}
	issuer := *parsed.IssuerKeyId
	switch made := parsed.CreationTime; {
	case len(ring.EntitiesById(issuer)) == 0:
		return fmt.Errorf("the signature was made by key %016X, not by the key on file; %s. If that is a new subkey of yours, %s",
			issuer, key.SignWith(), key.sendAgain())
	case made.After(now.Add(clockSkew)):
		return fmt.Errorf("the signature is dated %s, in the future; set your computer's clock and sign again", stamp(made))
	case made.After(now):
		now = made
	}
	config := settings(now)
	if config.RejectMessageHashAlgorithm(parsed.Hash) {
		return fmt.Errorf("the signature uses %s, which can be forged; %s", parsed.Hash, strongerDigest)
	}
	// The library judges the key at the time that the signature claims, which
	// the holder of an expired key can backdate.
	if err := key.inForce(now); err != nil {
		return err
	}
	if _, ok := key.entity.SigningKeyById(now, issuer, config); !ok {
		return key.whyNotSigner(issuer, now)
	}
	if !s.Intact() {
		return ErrAltered
	}
	_, _, err = openpgp.VerifyDetachedSignature(ring, bytes.NewReader(s.Signed), bytes.NewReader(s.Packet[:length]), config)
	if err == nil {
		return nil
	}
	if _, could := key.entity.SigningKeyById(parsed.CreationTime, issuer, config); !could {
		return fmt.Errorf("the signature is dated %s, before the key was made or last renewed; set your computer's clock and sign again", stamp(parsed.CreationTime))
	}
	if errors.Is(err, pgperrors.ErrSignatureExpired) {
		return errors.New("the signature has expired; check your computer's clock, and sign again with `gpg --default-sig-expire 0 --clearsign orders.txt`")
	}
	return fmt.Errorf("the signature is not valid (%w); %s", err, signSafely)
}
