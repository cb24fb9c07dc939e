package pbem

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

const (
	offerLife = 7 * 24 * time.Hour
	// mostOffers is more than one, so that a forged `key` does not cancel a true one.
	mostOffers = 5
)

// offeredKey returns the key that came with a `key` order.
func (j *job) offeredKey() (*pgp.PublicKey, error) {
	body := j.in.body
	keys := slices.Clone(body.Keys)
	if j.from.player.Key == nil {
		keys = append(keys, body.LooseKeys...)
	}
	// A reply may bring back the umpire's key, and a mail program may attach the
	// signer's own beside the one that is to replace it.
	keys = without(keys, j.opts.Key.Fingerprint())
	if len(keys) > 1 && j.from.signer != nil {
		keys = without(keys, j.from.signer.Fingerprint())
	}
	switch {
	case !j.from.known:
		return nil, errors.New("keys are kept only for players and organisers. Send yours once you have been invited to a game")
	case len(keys) > 1:
		return nil, fmt.Errorf("the letter has %d public keys. Send only yours", len(keys))
	case len(keys) == 1:
		return keys[0], keys[0].Vet(j.now)
	case body.KeyError != nil:
		return nil, body.KeyError
	case len(without(slices.Clone(body.LooseKeys), j.opts.Key.Fingerprint())) > 0:
		return nil, errors.New("the new key is outside the signature. Paste it into the text that you sign, or sign with PGP/MIME")
	}
	return nil, errors.New("no public key came with the letter. Attach or paste the output of `gpg --armor --export ADDRESS`")
}

func without(keys []*pgp.PublicKey, fingerprint string) []*pgp.PublicKey {
	return slices.DeleteFunc(keys, func(k *pgp.PublicKey) bool { return k.Fingerprint() == fingerprint })
}

// applyKeys carries out `confirm` and `key`.
func (j *job) applyKeys(l orders.Letter) error {
	if !says(l, "confirm", "key") {
		return nil
	}
	player := j.from.player
	if offer := j.from.confirmed; offer != nil {
		// The other offers were made under the old key's authority, or nobody's.
		player.Key, player.Offers = offer.Key, nil
		j.fruitful = true
		j.headlineWithoutGame("Key on file")
		notify(j.reply, "Your key %s is on file. From now on only text that it has signed counts, and your reports are encrypted to it. "+
			"Keep the report's `game` line inside the text that you sign, quoted or not.", j.from.signer.Fingerprint())
	}
	if says(l, "key") {
		key, err := j.offeredKey()
		if err != nil {
			return &fault{cause: err}
		}
		offer := store.KeyOffer{Key: key.Bytes(), Code: newKeyCode(), Expires: j.now.Add(offerLife)}
		player.Offers = append(slices.Clone(player.Offers[max(0, len(player.Offers)-mostOffers+1):]), offer)
		j.reply.AttachKey = true
		j.headlineWithoutGame("Confirm your key")
		notify(j.reply, "To put the key %s on file for %s, send this line within a week, signed by that key:", key.Fingerprint(), player.Address)
		notify(j.reply, "    confirm %s", offer.Code)
		notify(j.reply, "If that is not your key, do nothing, and show the code to nobody.")
	}
	return j.tx.PutPlayer(&player)
}

// headlineWithoutGame leaves a seat's report its own subject, which says whose
// turn it is.
func (j *job) headlineWithoutGame(headline string) {
	if j.reply.Seat == "" {
		j.reply.Headline = headline
	}
}
