// Package pgp is the OpenPGP that the umpire needs: keys, signatures and
// encryption, in forms that GnuPG 2.2 reads. Its errors are worded for the
// player who will find them in a report.
//
// It must not know about mail, players or games, and it never reads the clock:
// the time is always a parameter.
package pgp

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// maxKeySize is the most bytes that ParsePublicKey reads.
const maxKeySize = 256 << 10

// PublicKey is one OpenPGP key with its subkeys. It is safe for concurrent use.
type PublicKey struct {
	// The library caches its checks of self-signatures inside the entity, so
	// even reading it needs the lock.
	mu     sync.Mutex
	entity *openpgp.Entity
	binary []byte
}

func newPublicKey(entity *openpgp.Entity) (*PublicKey, error) {
	binary, err := serialise(entity)
	if err != nil {
		return nil, fmt.Errorf("the key cannot be stored (%w); %s", err, makeNewKey)
	}
	return &PublicKey{entity: entity, binary: binary}, nil
}

// serialise always gives the same bytes for one key, which the library does not
// if it has several user IDs. It leaves out other people's certifications: they
// decide nothing here, and would go into a game's record.
func serialise(entity *openpgp.Entity) ([]byte, error) {
	var binary bytes.Buffer
	head := openpgp.Entity{PrimaryKey: entity.PrimaryKey, Revocations: entity.Revocations, DirectSignatures: entity.DirectSignatures}
	err := head.Serialize(&binary)
	for _, name := range slices.Sorted(maps.Keys(entity.Identities)) {
		identity := *entity.Identities[name]
		identity.OtherCertifications = nil
		err = errors.Join(err, identity.Serialize(&binary))
	}
	for _, subkey := range entity.Subkeys {
		err = errors.Join(err, subkey.Serialize(&binary, false))
	}
	return binary.Bytes(), err
}

// ParsePublicKey reads one public key, armoured or binary. It does not judge
// the key, so that an expired one can still be loaded: see Vet.
func ParsePublicKey(data []byte) (*PublicKey, error) {
	file, err := ParseKeyFile(data)
	if err != nil {
		return nil, err
	}
	if len(file.Keys) != 1 {
		return nil, fmt.Errorf("there are %d keys here and one is wanted; %s", len(file.Keys), exportKey)
	}
	return file.Keys[0], nil
}

func readEntities(data []byte) (openpgp.EntityList, error) {
	binary, err := dearmour(data)
	if err != nil {
		return nil, err
	}
	return openpgp.ReadKeyRing(bytes.NewReader(binary))
}

// Fingerprint is the primary key's fingerprint in upper-case hex.
func (k *PublicKey) Fingerprint() string {
	return fmt.Sprintf("%X", k.entity.PrimaryKey.Fingerprint)
}

// Issued reports whether a signature claims to be by this key or a subkey of it.
func (k *PublicKey) Issued(s *Signature) bool {
	id, err := strconv.ParseUint(s.Issuer, 16, 64)
	k.mu.Lock()
	defer k.mu.Unlock()
	return err == nil && len(openpgp.EntityList{k.entity}.EntitiesById(id)) > 0
}

// Bytes is the key in binary form, for storage.
func (k *PublicKey) Bytes() []byte { return bytes.Clone(k.binary) }

// Armoured is the key as text that `gpg --import` reads.
func (k *PublicKey) Armoured() string { return armour(openpgp.PublicKeyType, k.binary) }

// settings keeps the library's refusal of SHA-1, DSA and short RSA keys.
func settings(now time.Time) *packet.Config {
	// Without a random salt, a report that is signed again for a retry is the
	// same report.
	salted := false
	// Decrypt's own limit must be met first. Under encryption the library reports
	// every failure, this one too, as a wrong session key.
	limit := int64(MaxMessageSize + MaxMessageSize/16)
	return &packet.Config{
		Time:                                  func() time.Time { return now },
		DefaultHash:                           crypto.SHA256,
		DefaultCipher:                         packet.CipherAES256,
		MaxDecompressedMessageSize:            &limit,
		NonDeterministicSignaturesViaNotation: &salted,
	}
}
