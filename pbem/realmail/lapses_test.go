package realmail_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/realmail"
)

func TestKeyThatExpiresInMidGame(t *testing.T) {
	for cause, parts := range map[string][]string{
		"has expired; extend it":            {"ed25519 sign 30d", "cv25519 encr never"},
		"has expired; extend it with":       {"ed25519 cert 30d", "ed25519 sign 30d", "cv25519 encr 30d"},
		"its signing subkey has expired":    {"ed25519 cert never", "ed25519 sign 30d", "cv25519 encr never"},
		"its encryption subkey has expired": {"ed25519 sign never", "cv25519 encr 30d"},
	} {
		t.Run(strings.Join(parts, ","), func(t *testing.T) {
			p := inGame(t, parts...)
			p.now = p.now.Add(40 * day)
			// gpg no longer signs for her.
			notice := p.send(realmail.Plain(p.orders("done")), pbem.Refused).Says(cause)
			if !notice.Encrypted && len(pbem.Tickets(notice.Saved)) > 0 {
				t.Errorf("a ticket went in clear:\n%s", notice.Saved)
			}
			p.mendAsTold(notice).Says("Key updated", "`resend` now brings it").Omits("cannot play on")
			p.playsOn()
			p.passesAudit()
		})
	}
}

func TestWarningBeforeAKeyExpires(t *testing.T) {
	p := inGame(t, "ed25519 sign 30d", "cv25519 encr 30d")
	p.ticketed.Omits("expires")
	p.now = p.now.Add(20 * day)
	p.mendAsTold(p.send(p.signed("status\n"), pbem.Accepted).Says("expires within two weeks"))
	p.now = p.now.Add(20 * day)
	p.playsOn()
}

func TestExpiredKeyCannotBackdate(t *testing.T) {
	p := inGame(t, "ed25519 sign 30d", "cv25519 encr never")
	p.now, p.skew = p.now.Add(40*day), -20*day
	p.send(p.signed(p.orders("done")), pbem.Refused).Says("Your letter was refused", "has expired")
}

func TestOldCopyCannotMakeAKeyExpire(t *testing.T) {
	const former = "anna@example.com"
	p := newPlayer(t, "ed25519 sign 30d", "cv25519 encr never")
	p.gpg.Run("", "--quick-add-uid", p.key, former)
	p.gpg.Run("", "--quick-set-primary-uid", p.key, former)
	old := p.gpg.Export(p.key)
	p.gpg.Type("gpg --edit-key "+p.key, "uid 1", "deluid", "y", "save")
	p.gpg.Run("", "--quick-set-expire", p.key, "1y")
	p.register()
	p.start()
	p.now = p.now.Add(40 * day)
	p.sendKey(old, pbem.Accepted).Omits("expired")
	p.playsOn()
}

func TestMailProgramThatAttachesTheKeyRenewsItUnasked(t *testing.T) {
	for _, client := range []string{"Thunderbird", "K-9"} {
		t.Run(client, func(t *testing.T) {
			p := inGame(t, "ed25519 sign 30d", "cv25519 encr never")
			p.now = p.now.Add(40 * day)
			p.gpg.Run("", "--quick-set-expire", p.key, "1y")
			p.send(clientForms[client](p.gpg, p.orders("move R1 0302")), pbem.Accepted).Says("updated your key", "R1 moves to 0302")
			p.passesAudit()
		})
	}
}

func TestSubkeysAddedAfterTheKeyWasFiled(t *testing.T) {
	p := inGame(t, usualKey)
	p.gpg.AddSubkey(p.key, "ed25519 sign")
	newest := p.gpg.AddSubkey(p.key, "cv25519 encr")
	refusal := p.send(p.signed(p.orders("done")), pbem.Refused).Says("If that is a new subkey")
	p.sendKey(p.gpg.Type(commandsIn(refusal)[1]), pbem.Accepted).Says("Key updated")
	// She keeps no other way to decrypt.
	p.gpg.Run("", "--delete-secret-keys", p.subkey(1)+"!")
	if p.subkey(3) != newest {
		t.Fatal("the subkeys are not in the order of their making")
	}
	p.playsOn()
	p.passesAudit()
}

// subkey returns the fingerprint of her nth subkey.
func (p *player) subkey(n int) string {
	records := strings.Split(p.gpg.Run("", "--with-colons", "--list-keys", p.key), "\nfpr:::::::::")
	return records[1+n][:40]
}

func (p *player) revokeSubkey(n string) {
	p.gpg.Type("gpg --edit-key "+p.key, "key "+n, "revkey", "y", "1", "", "y", "save")
}

func TestRevokedSigningSubkey(t *testing.T) {
	p := inGame(t, "ed25519 cert", "ed25519 sign", "cv25519 encr")
	old, stolen := p.gpg.Export(anna), p.signed(p.orders("resign mill"))
	p.revokeSubkey("1")
	p.mendAsTold(p.sendKey(p.gpg.Export(anna), pbem.Accepted).Says("its signing subkey has been revoked"))

	p.sendKey(old, pbem.Accepted).Says("adds nothing")
	refusal := p.send(stolen, pbem.Refused).Says("which has been revoked")
	p.send(p.signAsTold(refusal, p.orders("done")), pbem.Accepted)
	p.passesAudit()
}

func TestRevokedEncryptionSubkey(t *testing.T) {
	p := inGame(t, usualKey)
	p.revokeSubkey("1")
	p.sendKey(p.gpg.Export(anna), pbem.Accepted).Says("its encryption subkey has been revoked")
	p.mendAsTold(p.send(p.signed(p.orders("move R1 0302")), pbem.Accepted).Says("Your letter was accepted", "cannot encrypt it").Omits("R1"))
	p.playsOn()
}

func TestRevokedKeyNoLongerCounts(t *testing.T) {
	for name, revocation := range map[string]func(p *player) string{
		"the certificate that gpg keeps": func(p *player) string {
			return attached("key\n", realmail.File(p.key+".rev", p.gpg.Take("openpgp-revocs.d/"+p.key+".rev")))
		},
		"a certificate, pasted": func(p *player) string {
			return realmail.Plain("key\n" + p.gpg.Type("gpg --generate-revocation "+p.key, "y", "2", "", "y"))
		},
		"the revoked key": func(p *player) string {
			p.gpg.Run(p.gpg.Type("gpg --generate-revocation "+p.key, revoking...), "--import")
			return attached("key\n", realmail.File("anna.asc", p.gpg.Export(anna)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := inGame(t, usualKey)
			old, stolen := p.gpg.Export(anna), p.signed(p.orders("resign mill"))
			p.send(revocation(p), pbem.Accepted).Says("Key revoked", "make a new key")
			p.sendKey(old, pbem.Accepted).Says("adds nothing", "has been revoked")
			p.send(realmail.Plain(p.orders("resign mill")), pbem.Refused)
			notice := p.send(stolen, pbem.Refused).Says("You need a new key").Omits("R1", "ticket")
			p.confirm(p.mendAsTold(notice))
			p.send(strings.Replace(stolen, "\r\n\r\n", "\r\n\r\nAgain.\r\n", 1), pbem.Refused).Says("not by the key on file")
			p.playsOn()
			p.passesAudit()
		})
	}
}

func TestRevocationCancelsTheThiefsOffer(t *testing.T) {
	p := inGame(t, usualKey)
	thiefs := p.gpg.Generate("thief@example.org", usualKey)
	offer := p.send(p.signed("key\n"+p.gpg.Export(thiefs)), pbem.Accepted)
	p.sendKey(p.gpg.Take("openpgp-revocs.d/"+p.key+".rev"), pbem.Accepted).Says("Key revoked")
	p.send(p.signAsTold(offer, offer.ConfirmLine()), pbem.Refused).Says("That code is wrong")
}

func TestAnotherKeysRevocationChangesNothing(t *testing.T) {
	p := inGame(t, usualKey)
	other := p.gpg.Generate("ben@example.org", usualKey)
	p.sendKey(p.gpg.Take("openpgp-revocs.d/"+other+".rev"), pbem.Refused).Says("not that of your key")
	p.playsOn()
}

func TestLostKeyGivesWayToItsRevocation(t *testing.T) {
	p := inGame(t, usualKey)
	lost := p.key
	certificate := realmail.File(lost+".rev", p.gpg.Take("openpgp-revocs.d/"+lost+".rev"))
	p.gpg.Run("", "--delete-secret-and-public-keys", lost)
	fresh := p.gpg.Export(p.gpg.Generate(anna, usualKey))
	p.sendKey(fresh, pbem.Refused).Says("If you have lost it", lost+".rev")
	p.confirm(p.send(attached("key\n", certificate, realmail.File("new.asc", fresh)), pbem.Accepted))
	p.playsOn()
	p.passesAudit()
}

func TestLostKeyGivesWayToTheHostsReset(t *testing.T) {
	p := inGame(t, usualKey)
	p.gpg.Run("", "--delete-secret-and-public-keys", p.key)
	fresh := p.gpg.Export(p.gpg.Generate(anna, usualKey))
	p.sendKey(fresh, pbem.Refused).Says("ask the host")
	_, err := p.service.ResetKey(anna)
	must(t, err)
	_, err = p.service.Flush(t.Context(), p)
	must(t, err)
	p.confirm(p.sendKey(fresh, pbem.Accepted))
	p.playsOn()
	p.passesAudit()
}
