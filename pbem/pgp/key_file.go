package pgp

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

// ErrPrivateKey is the answer to a private key, where a public one was wanted.
var ErrPrivateKey = errors.New("this is a private key, which must never leave your computer; " +
	"take it as stolen: revoke it with `gpg --generate-revocation YOUR-ADDRESS | gpg --import`, " + makeNewKey)

// KeyFile is what gpg and mail programs export.
type KeyFile struct {
	Keys        []*PublicKey
	Revocations []*Revocation
}

// Revocation is a revocation certificate. Whose key it revokes, if anyone's, shows
// when it is given to Updated.
type Revocation struct{ signature *packet.Signature }

// ParseKeyFile reads public keys and revocation certificates, in binary or in any
// number of blocks of armour.
func ParseKeyFile(data []byte) (KeyFile, error) {
	var file KeyFile
	if len(data) > maxKeySize {
		return file, fmt.Errorf("the key is larger than %d KB; export it again with `gpg --armor --export-options export-minimal --export YOUR-ADDRESS`", maxKeySize>>10)
	}
	// This also knows one that is cut short, or protected in a way the library is not.
	if bytes.Contains(data, []byte(beginAny+"PRIVATE KEY")) {
		return file, ErrPrivateKey
	}
	for _, block := range blocks(data) {
		if err := file.add(block); err != nil {
			return KeyFile{}, err
		}
	}
	return file, nil
}

func (f *KeyFile) add(block []byte) error {
	binary, err := dearmour(block)
	if err != nil {
		return unreadableKey(err)
	}
	first, _ := packet.Read(bytes.NewReader(binary))
	if signature, ok := first.(*packet.Signature); ok && signature.SigType == packet.SigTypeKeyRevocation {
		f.Revocations = append(f.Revocations, &Revocation{signature})
		return nil
	}
	entities, err := readEntities(binary)
	if err != nil {
		return unreadableKey(err)
	}
	if len(entities) == 0 {
		return unreadableKey(errors.New("it is empty"))
	}
	for _, entity := range entities {
		if entity.PrivateKey != nil {
			return ErrPrivateKey
		}
		key, err := newPublicKey(entity)
		if err != nil {
			return err
		}
		f.Keys = append(f.Keys, key)
	}
	return nil
}

func unreadableKey(cause error) error {
	return fmt.Errorf("this is not a readable OpenPGP public key (%w); %s. If you did just that, the key is of a kind that I do not know: "+
		"use RSA or Ed25519", cause, exportKey)
}
