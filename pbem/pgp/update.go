package pgp

import (
	"bytes"
	"slices"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

const (
	// mostChecks bounds the signatures that are verified for one copy of a key.
	mostChecks = 200
	// largestUpdate keeps an updated key, once armoured, well within maxKeySize.
	largestUpdate = maxKeySize / 2
)

// Updated returns the key with all that a file adds to it: later expiry dates,
// subkeys, user IDs and revocations. It returns nil if there is nothing to add.
//
// It does not matter who sent the file. Only what the primary key has signed is
// taken, and nothing is removed, so an old copy cannot undo a revocation.
func (k *PublicKey) Updated(file KeyFile) *PublicKey {
	if len(file.Keys)+len(file.Revocations) == 0 {
		return nil
	}
	// Whoever has stolen a key must not be able to crowd out its revocation.
	for _, onlyRevocations := range []bool{false, true} {
		entities, err := readEntities(k.binary)
		if err != nil || len(entities) != 1 {
			return nil
		}
		u := update{Entity: entities[0]}
		for _, r := range file.Revocations {
			u.revoke(packet.NewVerifiableSig(r.signature))
		}
		for _, other := range file.Keys {
			if other.Fingerprint() == k.Fingerprint() {
				u.absorb(other, onlyRevocations)
			}
		}
		updated, err := newPublicKey(u.Entity)
		if err != nil || bytes.Equal(updated.binary, k.binary) {
			return nil
		}
		if onlyRevocations || len(updated.binary) <= largestUpdate {
			return updated
		}
	}
	return nil
}

// update is a key that is being added to.
type update struct {
	*openpgp.Entity
	checks int
}

type signatures = []*packet.VerifiableSignature

func (u *update) revoke(revocations ...*packet.VerifiableSignature) {
	// One is enough, and the key on file may have come with unsound ones.
	for _, r := range u.join(nil, revocations, u.PrimaryKey.VerifyRevocationSignature) {
		if !revoked(u.Entity) {
			u.Revocations = append(u.Revocations, r)
		}
	}
}

func (u *update) absorb(other *PublicKey, onlyRevocations bool) {
	other.mu.Lock()
	defer other.mu.Unlock()
	u.checks = 0
	from, primary := other.entity, u.PrimaryKey
	if u.revoke(from.Revocations...); onlyRevocations {
		return
	}
	for _, theirs := range from.Subkeys {
		ours := openpgp.Subkey{Primary: u.Entity, PublicKey: theirs.PublicKey}
		i := slices.IndexFunc(u.Subkeys, func(s openpgp.Subkey) bool { return bytes.Equal(s.PublicKey.Fingerprint, theirs.PublicKey.Fingerprint) })
		if i >= 0 {
			ours = u.Subkeys[i]
		}
		ours.Revocations = u.join(ours.Revocations, theirs.Revocations, func(s *packet.Signature) error {
			return primary.VerifySubkeyRevocationSignature(s, ours.PublicKey)
		})
		ours.Bindings = u.join(ours.Bindings, theirs.Bindings, func(s *packet.Signature) error { return primary.VerifyKeySignature(ours.PublicKey, s) })
		if i >= 0 {
			u.Subkeys[i] = ours
		} else if len(ours.Bindings) > 0 {
			u.Subkeys = append(u.Subkeys, ours)
		}
	}
	// A user ID that its owner has deleted may bear an old expiry date, so nobody
	// may bring it back from an old copy.
	latest := u.lastCertified()
	recent := func(list signatures) signatures {
		return slices.DeleteFunc(slices.Clone(list), func(s *packet.VerifiableSignature) bool { return s.Packet.CreationTime.Before(latest) })
	}
	for name, theirs := range from.Identities {
		ours, certifications := u.Identities[name], theirs.SelfCertifications
		if ours == nil {
			ours, certifications = &openpgp.Identity{Primary: u.Entity, Name: name, UserId: theirs.UserId}, recent(certifications)
		}
		verify := func(s *packet.Signature) error { return primary.VerifyUserIdSignature(name, primary, s) }
		ours.Revocations = u.join(ours.Revocations, theirs.Revocations, verify)
		if ours.SelfCertifications = u.join(ours.SelfCertifications, certifications, verify); len(ours.SelfCertifications) > 0 {
			u.Identities[name] = ours
		}
	}
	u.DirectSignatures = u.join(u.DirectSignatures, recent(from.DirectSignatures), primary.VerifyDirectKeySignature)
}

func (u *update) lastCertified() (latest time.Time) {
	for _, identity := range u.Identities {
		for _, s := range identity.SelfCertifications {
			if s.Packet.CreationTime.After(latest) {
				latest = s.Packet.CreationTime
			}
		}
	}
	return latest
}

// join adds the signatures that are new and sound. It compares only what they
// sign, since anyone can vary the rest of a signature without breaking it.
func (u *update) join(ours, theirs signatures, verify func(*packet.Signature) error) signatures {
	for _, s := range theirs {
		known := slices.ContainsFunc(ours, func(o *packet.VerifiableSignature) bool { return bytes.Equal(o.Packet.HashSuffix, s.Packet.HashSuffix) })
		if known || u.checks == mostChecks {
			continue
		}
		if u.checks++; verify(s.Packet) == nil {
			ours = append(ours, packet.NewVerifiableSig(s.Packet))
		}
	}
	return ours
}
