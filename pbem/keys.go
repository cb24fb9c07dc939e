package pbem

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

const (
	offerLife = 7 * 24 * time.Hour
	// mostOffers is more than one, so that a forged `key` does not cancel a true one.
	mostOffers = 5

	confirmHeadline = "Confirm your key"
)

func keyRequests() []request {
	return []request{
		{
			forms:         []string{"key"},
			help:          "Offers the OpenPGP public key that is attached to the letter or pasted into it. You are sent a code to confirm it with. To replace a key, sign this letter with the old one. A renewed copy of the key on file, or its revocation, needs no signature and no code.",
			fromStrangers: true, vet: vetKey,
		},
		{
			forms:    []string{"confirm CODE"},
			help:     "Puts the offered key on file. Sign this letter with that key. From then on only text signed by it counts, and your reports are encrypted to it.",
			examples: []string{"confirm M4TQ-8ZC2"},
			vet:      vetConfirm,
		},
	}
}

func vetKey(c call) error {
	if _, err := c.offeredKey(); err != nil {
		return c.object("%v", err)
	}
	return nil
}

func vetConfirm(c call) error {
	if c.from.confirmed == nil {
		return c.object("That code is wrong, used or more than a week old. Copy it exactly, or send `key` again for a new one")
	}
	return nil
}

// allKeys returns the public keys in a mail, signed or not.
func (a *arrival) allKeys() []*pgp.PublicKey {
	keys := slices.Concat(a.body.Keys, a.body.LooseKeys)
	if key := a.mail.AutocryptKey(); key != nil {
		keys = append(keys, key)
	}
	return keys
}

// offeredKey returns the new key that came with a `key` order. It is nil if the
// letter only brings a copy of the key on file, or its revocation.
func (j *job) offeredKey() (*pgp.PublicKey, error) {
	body, from := j.in.body, j.from
	own := from.updated || from.key != nil && slices.ContainsFunc(j.in.allKeys(), sameAs(from.key))
	// With no key to vouch for a new one, the code that is mailed must do alone.
	vacant := from.key == nil || from.key.Revoked()
	keys := j.newKeys(slices.Concat(body.Keys, body.LooseKeys), own)
	if len(keys) == 0 && body.KeyError == nil {
		// A mail program adds its own key to the header, whatever its user attaches.
		keys = j.newKeys(j.in.allKeys(), own)
	}
	switch {
	case !from.known:
		return nil, errors.New("keys are kept only for players and organisers. Send yours once you have been invited to a game")
	case body.KeyError != nil && (len(keys) == 0 || errors.Is(body.KeyError, pgp.ErrPrivateKey)):
		return nil, body.KeyError
	case len(keys) == 0 && own:
		return nil, nil
	case len(keys) == 0 && len(body.Revocations) > 0 && !vacant:
		return nil, fmt.Errorf("the revocation is not that of your key on file, %s", from.key.Fingerprint())
	case len(keys) == 0:
		return nil, errors.New("no public key came with the letter. Attach or paste the output of `gpg --armor --export YOUR-ADDRESS`")
	case len(body.Keys) > letter.MaxKeys || len(body.LooseKeys) > letter.MaxKeys:
		return nil, fmt.Errorf("the letter has more than %d public keys. %s", letter.MaxKeys, sendOneKey)
	case !vacant && from.signer == nil:
		return nil, fmt.Errorf("only the key on file can vouch for a new one, but %w. If you have lost it, send its revocation "+
			"certificate beside the new key. gpg keeps that in its folder openpgp-revocs.d, as %s.rev. If that is lost too, "+
			"ask the host to reset your key", from.unsigned, from.key.Fingerprint())
	case !vacant:
		if keys = j.newKeys(body.Keys, own); len(keys) == 0 {
			return nil, errors.New("the new key is outside the signature. Paste it into the text that you sign, or attach it and sign with PGP/MIME")
		}
	}
	return j.soundKey(keys)
}

const sendOneKey = "Send only yours: `gpg --list-keys` shows its fingerprint, and `gpg --armor --export FINGERPRINT` writes it"

// newKeys leaves out repeats, the umpire's key, which a reply may bring back, and
// the key on file, with any revoked ones that gpg exported beside it.
func (j *job) newKeys(keys []*pgp.PublicKey, besideOwn bool) []*pgp.PublicKey {
	known := []*pgp.PublicKey{j.opts.Key.Public()}
	if j.from.key != nil {
		known = append(known, j.from.key)
	}
	old := len(known)
	for _, key := range keys {
		if !slices.ContainsFunc(known, sameAs(key)) && (!besideOwn || !key.Revoked()) {
			known = append(known, key)
		}
	}
	return known[old:]
}

// soundKey picks the one key that can serve, since gpg exports all the keys of an
// address, old and new.
func (j *job) soundKey(keys []*pgp.PublicKey) (*pgp.PublicKey, error) {
	var sound []*pgp.PublicKey
	var fault error
	for _, key := range keys {
		if err := key.VetNew(j.now); err != nil {
			fault = err
		} else {
			sound = append(sound, key)
		}
	}
	switch len(sound) {
	case 0:
		return nil, fault
	case 1:
		return sound[0], nil
	}
	return nil, fmt.Errorf("the letter has %d public keys. %s", len(keys), sendOneKey)
}

func sameAs(key *pgp.PublicKey) func(*pgp.PublicKey) bool {
	return func(other *pgp.PublicKey) bool { return other.Fingerprint() == key.Fingerprint() }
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
		if j.from.player.Key != nil {
			notify(j.reply, "%s", resendRestores)
		}
	}
	if says(l, "key") {
		key, err := j.offeredKey()
		if err != nil {
			return &fault{cause: err}
		}
		if key != nil {
			j.offer(&player, key)
		} else if !j.from.updated {
			j.headlineWithoutGame("Key unchanged")
			notify(j.reply, "The key %s is on file already, and this copy adds nothing to it.", j.from.key.Fingerprint())
			j.remarkOnLapse()
		}
	}
	return j.tx.PutPlayer(&player)
}

func (j *job) offer(player *store.Player, key *pgp.PublicKey) {
	offer := store.KeyOffer{Key: key.Bytes(), Code: j.newCode(), Expires: j.now.Add(offerLife)}
	player.Offers = append(slices.Clone(player.Offers[max(0, len(player.Offers)-mostOffers+1):]), offer)
	j.reply.AttachKey = true
	j.headlineWithoutGame(confirmHeadline)
	notify(j.reply, "To put the key %s on file for %s, send this line within a week, signed by that key:", key.Fingerprint(), player.Address)
	notify(j.reply, "    confirm %s", offer.Code)
	notify(j.reply, "If your mail program cannot sign, save the line as orders.txt, %s and attach orders.txt.asc.", key.SignWith())
	notify(j.reply, "If that is not your key, do nothing, and show the code to nobody.")
}

// headlineWithoutGame leaves a seat's report its own subject, which says whose
// turn it is.
func (j *job) headlineWithoutGame(headline string) {
	if j.reply.Seat == "" {
		j.reply.Headline = headline
	}
}
