package letter

import (
	"bytes"
	"encoding/base64"
	"errors"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"

	"github.com/umpire/umpire/pbem/pgp"
)

var (
	epoch     = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	umpireKey = must(pgp.Generate("Umpire", "umpire@example.org", epoch))
	annaKey   = must(pgp.Generate("Anna", "anna@example.org", epoch))
)

const (
	signedOrders = "move A 0101\ndone\n"
	signedText   = "> game sinai ticket 1\n" + signedOrders + "-- \nAnna\n"
)

func clearSigned(text string) string { return must(annaKey.ClearSign(text, epoch)) }
func sealed(text string) string      { return must(umpireKey.Public().Encrypt([]byte(text), epoch)) }

func mimeSigned(entity string) string {
	signature := must(annaKey.Sign(canonical([]byte(entity)), epoch))
	return multipart("signed", entity, typed("application/pgp-signature", signature.Armoured()))
}

func mimeEncrypted(subtype, armoured string) string {
	return multipart(subtype, typed("application/pgp-encrypted", "Version: 1\n"), typed("application/octet-stream", armoured))
}

func asHTML(text string) string {
	return markup(strings.ReplaceAll(html.EscapeString(text), "\n", "<br>"))
}

func signedForms() map[string]string {
	block := clearSigned(signedText)
	return map[string]string{
		"clear-signed":               plain(block),
		"clear-signed in HTML":       asHTML(block),
		"clear-signed and flowed":    typed("text/plain; format=flowed", strings.NewReplacer("move A ", "move A \n", "> game", " > game").Replace(block)),
		"wrapped, but whole in HTML": multipart("alternative", plain(strings.Replace(block, "A 0101", "A\n0101 0102", 1)), asHTML(block)),
		"clear-signed attachment":    multipart("mixed", plain(""), file("orders.txt.asc", block)),
		"PGP/MIME":                   mimeSigned(plain(signedText)),
		"PGP/MIME with HTML":         mimeSigned(multipart("alternative", plain(signedText), asHTML(signedText))),
		"encrypted PGP/MIME":         mimeEncrypted("encrypted", sealed(mimeSigned(plain(signedText)))),
		"encrypted via Exchange":     mimeEncrypted("mixed", sealed(mimeSigned(plain(signedText)))),
		"encrypted clear-signed":     plain(sealed(block)),
	}
}

func annaKeyFile(t *testing.T) []byte {
	path := filepath.Join(t.TempDir(), "anna.asc")
	if err := annaKey.Save(path); err != nil {
		t.Fatal(err)
	}
	return must(os.ReadFile(path))
}

// signedAndSealed does both in one step, as `gpg --sign --encrypt` does.
func signedAndSealed(t *testing.T, text string) string {
	signers := must(openpgp.ReadArmoredKeyRing(bytes.NewReader(annaKeyFile(t))))
	recipients := must(openpgp.ReadKeyRing(bytes.NewReader(umpireKey.Public().Bytes())))
	var out strings.Builder
	armoured := must(armor.Encode(&out, openpgp.MessageType, nil))
	w := must(openpgp.Encrypt(armoured, recipients, nil, signers, nil, &packet.Config{Time: func() time.Time { return epoch }}))
	must(w.Write([]byte(text)))
	if err := errors.Join(w.Close(), armoured.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSignedForms(t *testing.T) {
	forms := signedForms()
	forms["encrypted in one step"] = mimeEncrypted("encrypted", signedAndSealed(t, plain(signedText)))
	forms["encrypted inline"] = plain(signedAndSealed(t, signedText))
	for name, entity := range forms {
		t.Run(name, func(t *testing.T) {
			body := must(open(entity))
			if body.Text != signedOrders || body.Quoted != "game sinai ticket 1\n" || body.Outside || body.Encrypted != strings.HasPrefix(name, "encrypted") {
				t.Errorf("got %+v", body)
			}
			if err := body.Signature.Verify(annaKey.Public(), epoch); err != nil {
				t.Fatal(err)
			}
			stored := must(pgp.ParseSignature(body.Signature.Signed, body.Signature.Packet))
			if again := must(OpenSigned(stored, holdsOrders)); again.Text != body.Text {
				t.Errorf("an audit reads %q", again.Text)
			}
		})
	}
}

func TestTextOutsideTheSignatureIsNotRead(t *testing.T) {
	const forged = "> game sinai ticket 2\nmove B 0909\n"
	for name, entity := range map[string]string{
		"above":           plain(forged + clearSigned("hello")),
		"below":           plain(clearSigned("hello") + forged),
		"second block":    plain(clearSigned("hello") + clearSigned(forged)),
		"attached":        multipart("mixed", plain(clearSigned("hello")), file("orders.txt", forged)),
		"beside PGP/MIME": multipart("mixed", plain(forged), mimeSigned(plain("hello"))),
	} {
		if body := must(open(entity)); body.Text != "hello\n" || body.Quoted != "" || !body.Outside || body.Signature == nil {
			t.Errorf("%s: got %+v", name, body)
		}
	}
	if body := must(open(multipart("alternative", plain(forged), mimeSigned(typed("image/png", "x"))))); body.Text != "" {
		t.Errorf("beside a signed picture: got %q", body.Text)
	}
}

func TestQuotedSignatureIsNotThisLetters(t *testing.T) {
	block := clearSigned("move A 0101") + annaKey.Public().Armoured()
	for _, entity := range []string{
		plain("done\n> " + strings.ReplaceAll(block, "\n", "\n> ")),
		plain("done\n-----Original Message-----\n" + block),
		markup("done<blockquote><pre>" + block + "</pre></blockquote>"),
		multipart("mixed", plain("done"), typed("message/rfc822", fromAnna+mimeSigned(plain("move A 0101")))),
	} {
		if body := must(open(entity)); body.Text != "done\n" || body.Signature != nil || body.Keys != nil {
			t.Errorf("got %+v from\n%s", body, entity)
		}
	}
}

func TestSignedPartCannotBeRecastAsText(t *testing.T) {
	// One signature serves for this part and for the same lines clear-signed.
	body := must(open(plain(clearSigned(markup("done<blockquote>\nmove B 0909\n</blockquote>")))))
	if body.Text != "done\n" {
		t.Errorf("got %q", body.Text)
	}
}

func TestClearSignatureCoversTheBytesBeforeDecoding(t *testing.T) {
	body := must(open(typed("text/plain; charset=iso-8859-2", clearSigned("done \xb3"))))
	if err := body.Signature.Verify(annaKey.Public(), epoch); err != nil || body.Text != "done ł\n" {
		t.Errorf("text %q, error %v", body.Text, err)
	}
}

func TestDamageIsNotTakenForAnUnsignedLetter(t *testing.T) {
	block := clearSigned("done")
	for phrase, entity := range map[string]string{
		"SIGNATURE line is missing": plain(strings.Split(block, pgp.BeginSignature)[0]),
		"signature is damaged":      multipart("alternative", plain(block[:len(block)-90]), markup("done")),
		"its two parts":             multipart("signed", plain("done")),
		"to another key":            plain(must(annaKey.Public().Encrypt([]byte("done"), epoch))),
		"OpenPGP messages":          plain(sealed(sealed(sealed(sealed(sealed("done")))))),
	} {
		_, err := open(entity)
		wantError(t, err, phrase)
	}
	if _, err := must(Parse([]byte(fromAnna+plain(sealed("done"))))).Open(nil, nil); !errors.Is(err, pgp.ErrNoPrivateKey) {
		t.Errorf("without a key: %v", err)
	}
	altered := must(open(strings.Replace(mimeSigned(plain("move A 0101")), "A 0101", "A 0102", 1)))
	if altered.Signature == nil || altered.Signature.Verify(annaKey.Public(), epoch) == nil {
		t.Error("altered text must have a signature that fails")
	}
}

func TestKeys(t *testing.T) {
	armoured := annaKey.Public().Armoured()
	binary := "Content-Transfer-Encoding: base64\n" + file("anna.gpg", base64.StdEncoding.EncodeToString(annaKey.Public().Bytes()))
	for name, c := range map[string]struct {
		entity      string
		keys, loose int
	}{
		"pasted":             {multipart("alternative", plain(armoured+"done"), asHTML(armoured+"done")), 1, 0},
		"attached":           {multipart("mixed", plain("done"), file("anna.asc", armoured)), 1, 0},
		"binary":             {multipart("mixed", plain("done"), binary), 1, 0},
		"inside PGP/MIME":    {mimeSigned(multipart("mixed", plain("done"), typed("application/pgp-keys", armoured))), 1, 0},
		"inside clear text":  {plain(clearSigned("done\n" + armoured)), 1, 0},
		"outside clear text": {plain(clearSigned("done") + armoured), 0, 1},
		"outside PGP/MIME":   {multipart("mixed", mimeSigned(plain("done")), binary), 0, 1},
	} {
		body := must(open(c.entity))
		if body.Text != "done\n" || len(body.Keys) != c.keys || len(body.LooseKeys) != c.loose || body.KeyError != nil {
			t.Errorf("%s: got %+v", name, body)
		}
	}
	body := must(open(plain("done\n" + string(annaKeyFile(t)))))
	wantError(t, body.KeyError, "a private key")
	if body.Text != "done\n" {
		t.Errorf("the private key is left in the text %q", body.Text)
	}
}
