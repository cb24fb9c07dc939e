package pgp

import (
	"crypto"
	"errors"
	"fmt"
	"slices"
	"time"

	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// clockSkew is how far ahead of ours a player's clock may be. A day covers a
// computer that is set to the wrong time zone.
const clockSkew = 24 * time.Hour

// ErrRevoked is in the error for a key that its owner has revoked.
var ErrRevoked = errors.New("has been revoked")

// Vet reports why the key cannot serve a player at this time, if it cannot. A
// player's key must both sign letters and receive encrypted reports.
func (k *PublicKey) Vet(now time.Time) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if _, err := allowingSkew(now, k.maySign); err != nil {
		return err
	}
	_, err := allowingSkew(now, k.mayEncrypt)
	return err
}

// allowingSkew returns a time at which check passes: now, or a little later
// for a key that was just made by a fast clock.
func allowingSkew(now time.Time, check func(time.Time) error) (time.Time, error) {
	err := check(now)
	if later := now.Add(clockSkew); err != nil && check(later) == nil {
		return later, nil
	}
	return now, err
}

// VetNew is Vet for a key that is not yet on file. It also refuses one whose
// parts are held together by SHA-1, which old versions of gpg made.
func (k *PublicKey) VetNew(now time.Time) error {
	if err := k.Vet(now); err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	now, _ = allowingSkew(now, k.maySign)
	outdated := func(s *packet.Signature, _ error) bool { return s != nil && s.Hash == crypto.SHA1 }
	subkeys := k.subkeys(func(s *openpgp.Subkey) bool { return outdated(s.Verify(now, nil)) })
	primary := outdated(k.entity.VerifyPrimaryKey(now, nil))
	if !primary && len(subkeys) == 0 {
		return nil
	}
	return fmt.Errorf("key %s is self-signed with SHA-1, which can be forged; sign it afresh with %s, then %s",
		k.Fingerprint(), k.extend("--cert-digest-algo SHA256 ", primary, subkeys), k.sendAgain())
}

// VetRecipient reports why nothing can be encrypted to the key, if that is so.
func (k *PublicKey) VetRecipient(now time.Time) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	_, err := allowingSkew(now, k.mayEncrypt)
	return err
}

// Revoked reports whether the whole key has been revoked. The revocation's date
// and reason do not matter.
func (k *PublicKey) Revoked() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return revoked(k.entity)
}

func revoked(entity *openpgp.Entity) bool {
	return slices.ContainsFunc(entity.Revocations, func(r *packet.VerifiableSignature) bool {
		return entity.PrimaryKey.VerifyRevocationSignature(r.Packet) == nil
	})
}

func (k *PublicKey) maySign(now time.Time) error {
	if err := k.inForce(now); err != nil {
		return err
	}
	if _, ok := k.entity.SigningKey(now, settings(now)); ok {
		return nil
	}
	return k.lacks(signing, now)
}

func (k *PublicKey) mayEncrypt(now time.Time) error {
	if err := k.inForce(now); err != nil {
		return err
	}
	if _, ok := k.entity.EncryptionKey(now, settings(now)); ok {
		return nil
	}
	return k.lacks(encryption, now)
}

// inForce checks the primary key, on which every subkey depends.
func (k *PublicKey) inForce(now time.Time) error {
	name := k.Fingerprint()
	if weakness := weakness(k.entity.PrimaryKey, settings(now)); weakness != "" {
		return fmt.Errorf("key %s is too weak (%s); %s", name, weakness, makeNewKey)
	}
	if made := k.entity.PrimaryKey.CreationTime; made.After(now) {
		return fmt.Errorf("key %s is dated %s, in the future; set your computer's clock, then %s", name, stamp(made), makeNewKey)
	}
	if revoked(k.entity) {
		return fmt.Errorf("key %s %w; %s", name, ErrRevoked, makeNewKey)
	}
	_, err := k.entity.VerifyPrimaryKey(now, settings(now))
	switch {
	case err == nil:
		return nil
	case errors.Is(err, pgperrors.ErrKeyExpired):
		return fmt.Errorf("key %s has expired; %s", name, k.renewal(now))
	default:
		return fmt.Errorf("key %s has no user ID with a valid self-signature; %s", name, makeNewKey)
	}
}

func weakness(key *packet.PublicKey, config *packet.Config) string {
	if config.RejectPublicKeyAlgorithm(key.PubKeyAlgo) {
		return "DSA and ElGamal are no longer safe"
	}
	if key.PubKeyAlgo == packet.PubKeyAlgoRSA || key.PubKeyAlgo == packet.PubKeyAlgoRSASignOnly {
		if bits, _ := key.BitLength(); bits < config.MinimumRSABits() {
			return fmt.Sprintf("RSA of %d bits, where 2048 are needed", bits)
		}
	}
	if curve, err := key.Curve(); err == nil && config.RejectCurve(curve) {
		return "curve " + string(curve)
	}
	return ""
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }
