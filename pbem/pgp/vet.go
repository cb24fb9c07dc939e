package pgp

import (
	"errors"
	"fmt"
	"time"

	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

// ClockSkew is how far ahead of ours a player's clock may be. A day covers a
// computer that is set to the wrong time zone.
const ClockSkew = 24 * time.Hour

const makeNewKey = "make a new key with `gpg --quick-generate-key YOUR-ADDRESS future-default` and send that"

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
	if later := now.Add(ClockSkew); err != nil && check(later) == nil {
		return later, nil
	}
	return now, err
}

func (k *PublicKey) maySign(now time.Time) error {
	if err := k.inForce(now); err != nil {
		return err
	}
	if _, ok := k.entity.SigningKey(now, settings(now)); !ok {
		return fmt.Errorf("key %[1]s cannot sign: its signing subkey is missing, expired, revoked or weak; "+
			"add one with `gpg --quick-add-key %[1]s ed25519 sign` and send the key again", k.Fingerprint())
	}
	return nil
}

func (k *PublicKey) mayEncrypt(now time.Time) error {
	if err := k.inForce(now); err != nil {
		return err
	}
	if _, ok := k.entity.EncryptionKey(now, settings(now)); !ok {
		return fmt.Errorf("key %[1]s cannot receive encrypted mail: its encryption subkey is missing, expired, revoked or weak; "+
			"add one with `gpg --quick-add-key %[1]s cv25519 encr` and send the key again", k.Fingerprint())
	}
	return nil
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
	_, err := k.entity.VerifyPrimaryKey(now, settings(now))
	switch {
	case err == nil:
		return nil
	case errors.Is(err, pgperrors.ErrKeyRevoked):
		return fmt.Errorf("key %s has been revoked; %s", name, makeNewKey)
	case errors.Is(err, pgperrors.ErrKeyExpired):
		return fmt.Errorf("key %[1]s has expired; extend it with `gpg --quick-set-expire %[1]s 2y` and send it again", name)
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
