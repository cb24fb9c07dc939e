package pbem

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"

	"github.com/umpire/umpire/pbem/pgp"
)

// expiringKey returns a key that lasts for a day, and the same key renewed.
func expiringKey(c *club) (short, renewed *pgp.PrivateKey) {
	const day = 24 * 60 * 60
	config := &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA, KeyLifetimeSecs: day, Time: func() time.Time { return c.now }}
	entity, err := openpgp.NewEntity("", "", "anna@example.org", config)
	must(c, err)
	load := func() *pgp.PrivateKey {
		var data bytes.Buffer
		must(c, entity.SerializePrivate(&data, config))
		path := filepath.Join(c.TempDir(), "key")
		must(c, os.WriteFile(path, data.Bytes(), 0o600))
		key, err := pgp.LoadPrivateKey(path)
		must(c, err)
		return key
	}
	short = load()
	c.now = c.now.Add(time.Second)
	for _, identity := range entity.Identities {
		identity.SelfCertifications[0].Packet.KeyLifetimeSecs = new(uint32(365 * day))
		identity.SelfCertifications[0].Packet.CreationTime = c.now
	}
	return short, load()
}

func TestExpiredKeyWithholdsReportsUntilItIsRenewed(t *testing.T) {
	c := newClub(t)
	anna := c.anna
	short, renewed := expiringKey(c)
	anna.key = short
	anna.register()
	c.duel()
	anna.reply(takeMillford, Accepted)

	c.now, anna.key = c.now.Add(48*time.Hour), renewed
	c.ben.reply("done\npress red \"for your eyes\"", Accepted)
	notice := anna.next().says("needs renewing", "`resend` brings the report").omits("for your eyes", "R1")
	if notice.encrypted || len(Tickets(notice.words()+notice.MessageID)) > 0 {
		t.Errorf("the notice is encrypted or has a ticket: %s", notice.MessageID)
	}

	// Another key cannot take its place, and the renewed copy needs no signature.
	anna.mail("status", Refused).says("needs renewing")
	other := c.newKey(anna.address)
	c.post(c.signed(anna.message(nil, "key\n"+other.Public().Armoured()), other), Refused)
	anna.next().says("Only the key on file can vouch")
	c.post(c.plain(anna.message(nil, "key\n"+renewed.Public().Armoured())), Accepted)
	anna.next().says("Key updated")
	anna.mail("resend", Accepted).says("turn 2", "for your eyes")
	anna.reply("done", Accepted)
}
