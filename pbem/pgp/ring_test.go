package pgp

import (
	"testing"
	"time"
)

func TestAKeyOnTheRingStillExpires(t *testing.T) {
	ring, data := NewRing(), must(serialise(entityLasting(time.Hour)))
	key := must(ring.Parse(data))
	if must(ring.Parse(data)) != key {
		t.Error("the key was read twice")
	}
	wantError(t, key.Vet(epoch.Add(2*clockSkew)), "has expired")
	wantError(t, key.Vet(epoch), "")
	wantError(t, key.Vet(epoch.Add(2*clockSkew)), "has expired")
}

// A letter that was delayed is judged at the time of its arrival, after later ones perhaps.
func TestASelfSignatureThatHasLapsedWasStillGoodBefore(t *testing.T) {
	entity := entityLasting(0)
	binding := entity.Subkeys[0].Bindings[0].Packet
	binding.SigLifetimeSecs = new(uint32(3600))
	wantError(t, binding.SignKey(entity.Subkeys[0].PublicKey, entity.PrivateKey, settings(epoch)), "")
	ring, data := NewRing(), must(serialise(entity))
	if must(ring.Parse(data)).VetRecipient(epoch.Add(2*clockSkew)) == nil {
		t.Error("the subkey serves though its binding has lapsed")
	}
	wantError(t, must(ring.Parse(data)).VetRecipient(epoch), "")
}
