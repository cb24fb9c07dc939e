package pgp

import (
	"bytes"
	"fmt"
	"os"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"

	"github.com/umpire/umpire/pbem/private"
)

// PrivateKey signs and decrypts. It is safe for concurrent use.
type PrivateKey struct {
	public *PublicKey // its entity holds the secret parts too
}

// Generate makes a key that is valid from now and never expires: a version 4
// EdDSA key with a Curve25519 subkey, the newest kind that GnuPG 2.2 reads.
func Generate(name, address string, now time.Time) (*PrivateKey, error) {
	config := settings(now)
	config.Algorithm = packet.PubKeyAlgoEdDSA
	config.Curve = packet.Curve25519
	entity, err := openpgp.NewEntity(name, "", address, config)
	if err != nil {
		return nil, fmt.Errorf("cannot make a key for %q <%s> (%w); leave ( ) < > out of the name and the address", name, address, err)
	}
	return newPrivateKey(entity)
}

func newPrivateKey(entity *openpgp.Entity) (*PrivateKey, error) {
	public, err := newPublicKey(entity)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{public}, nil
}

// Public is the half of the key that may be given to anyone.
func (k *PrivateKey) Public() *PublicKey { return k.public }

// Fingerprint is that of the public key.
func (k *PrivateKey) Fingerprint() string { return k.public.Fingerprint() }

// LoadPrivateKey reads a file written by Save, or by `gpg --export-secret-keys`
// for a key without a passphrase. A missing file gives fs.ErrNotExist.
func LoadPrivateKey(path string) (*PrivateKey, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the private key: %w", err)
	}
	return ParsePrivateKey(path, data)
}

// ParsePrivateKey reads the contents of such a file. The path is for its errors.
func ParsePrivateKey(path string, data []byte) (*PrivateKey, error) {
	entities, err := readEntities(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable OpenPGP key (%w); restore it from a backup", path, err)
	}
	if len(entities) != 1 || entities[0].PrivateKey == nil {
		return nil, fmt.Errorf("%s must hold exactly one private key; write it with `gpg --armor --export-secret-keys ADDRESS`", path)
	}
	locked := entities[0].PrivateKey.Encrypted
	for _, subkey := range entities[0].Subkeys {
		locked = locked || subkey.PrivateKey != nil && subkey.PrivateKey.Encrypted
	}
	if locked {
		return nil, fmt.Errorf("the key in %s has a passphrase, and a daemon has nobody to ask for it; remove it with `gpg --passwd` and export the key again", path)
	}
	return newPrivateKey(entities[0])
}

// Export returns what Save writes, which is the secret itself.
func (k *PrivateKey) Export() ([]byte, error) {
	k.public.mu.Lock()
	defer k.public.mu.Unlock()
	var binary bytes.Buffer
	err := k.public.entity.SerializePrivateWithoutSigning(&binary, nil)
	return []byte(armour(openpgp.PrivateKeyType, binary.Bytes())), err
}

// Save writes the key, without a passphrase, to a new file that only its owner
// can read. A crash leaves the whole file or none. It gives fs.ErrExist rather
// than replace a file, since a lost key cannot be made again.
func (k *PrivateKey) Save(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("cannot save the private key as %s: %w; move that file away first", path, os.ErrExist)
	}
	data, err := k.Export()
	if err == nil {
		err = private.WriteFile(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the private key as %s: %w", path, err)
	}
	return nil
}
