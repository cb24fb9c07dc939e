package pgp

import (
	"slices"

	"github.com/ProtonMail/go-crypto/openpgp/packet"

	"github.com/umpire/umpire/engine/memo"
)

// Ring reads the keys that are on file, and keeps those that were used last. A key that
// is read afresh has its own signatures checked again, which costs more than the letter's.
// It is safe for concurrent use.
type Ring struct {
	keys *memo.Table[string, *PublicKey]
}

// These bound a ring to some megabytes.
const ringKeys, largestOnRing = 256, 8 << 10

// NewRing returns an empty one.
func NewRing() Ring { return Ring{memo.New[string, *PublicKey](ringKeys)} }

// Parse is ParsePublicKey.
func (r Ring) Parse(data []byte) (*PublicKey, error) {
	if key, kept := r.keys.Get(string(data)); kept {
		return key, nil
	}
	key, err := ParsePublicKey(data)
	if err == nil && len(data) <= largestOnRing && key.timeless() {
		r.keys.Put(string(data), key)
	}
	return key, err
}

// timeless reports whether a key that has been asked about one time still answers rightly
// about another. The library remembers a self-signature as bad if it had lapsed when it was
// first looked at, and the revocation of a user ID if it was yet to be made. The expiry of
// the key itself it works out every time.
func (k *PublicKey) timeless() bool {
	own := slices.Clone(k.entity.DirectSignatures)
	for _, identity := range k.entity.Identities {
		if len(identity.Revocations) > 0 {
			return false
		}
		own = append(own, identity.SelfCertifications...)
	}
	for _, subkey := range k.entity.Subkeys {
		own = append(own, subkey.Bindings...)
	}
	return !slices.ContainsFunc(own, func(s *packet.VerifiableSignature) bool {
		return s.Packet.SigLifetimeSecs != nil && *s.Packet.SigLifetimeSecs != 0
	})
}
