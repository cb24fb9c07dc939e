package pgp

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestVerify(t *testing.T) {
	key, text := newKey(), []byte("move 3/Golani 0714\r\n")
	made := epoch.Add(5 * day)
	signature := must(ParseSignature(text, []byte(must(key.Sign(text, made)).Armoured())))
	if !signature.Time.Equal(made) || !strings.HasSuffix(key.Fingerprint(), signature.Issuer) {
		t.Errorf("signed at %v by %s", signature.Time, signature.Issuer)
	}
	wantError(t, signature.Verify(key.Public(), made.Add(100*day)), "")
	wantError(t, signature.Verify(key.Public(), made.Add(-time.Hour)), "")
	wantError(t, signature.Verify(key.Public(), made.Add(-2*day)), "in the future")
	wantError(t, signature.Verify(newKey().Public(), made), "not by the key on file")
	wantError(t, signature.Verify(nil, made), "no key")
	wantError(t, (*Signature)(nil).Verify(key.Public(), made), "not signed")

	altered := must(ParseSignature([]byte("move 3/Golani 0715\r\n"), signature.Packet))
	if altered.Verify(key.Public(), made) == nil {
		t.Error("altered text verifies")
	} else if !altered.Intact() && !errors.Is(altered.Verify(key.Public(), made), ErrAltered) {
		t.Error("altered text is not reported as such")
	}

	signature.Packet[len(signature.Packet)-1] ^= 1
	wantError(t, signature.Verify(key.Public(), made), "not valid")
}

func TestExpiredKeyCannotBackdate(t *testing.T) {
	key := must(newPrivateKey(entityLasting(day)))
	signature := must(key.Sign([]byte("done"), epoch))
	wantError(t, signature.Verify(key.Public(), epoch), "")
	wantError(t, signature.Verify(key.Public(), epoch.Add(2*day)), "has expired")
}

func TestSecondSignatureCannotVouchForTheFirst(t *testing.T) {
	key, text := newKey(), []byte("done")
	both := slices.Concat(must(newKey().Sign(text, epoch.Add(time.Hour))).Packet, must(key.Sign(text, epoch)).Packet)
	wantError(t, must(ParseSignature(text, both)).Verify(key.Public(), epoch), "not by the key on file")
}

func TestClearSign(t *testing.T) {
	key := newKey()
	block := must(key.ClearSign("done  \n-- \nFrom Anna\n"+BeginSignature+"\n", epoch))
	for name, variant := range map[string]string{
		"as written":      block,
		"CRLF and spaces": strings.ReplaceAll(block, "\n", " \r\n"),
		"byte order mark": "\uFEFF" + block,
		"charset header":  strings.Replace(block, "Hash:", "Charset: utf-8\nHash:", 1),
	} {
		signature := must(ParseClearSigned([]byte(variant)))
		if got := string(signature.Signed); got != "done\r\n--\r\nFrom Anna\r\n"+BeginSignature {
			t.Errorf("%s: signed text %q", name, got)
		}
		wantError(t, signature.Verify(key.Public(), epoch), "")
	}
	for _, broken := range []string{"", block[:50], block[:70], block[:len(block)-100], strings.Replace(block, "Hash:", "resign\nHash:", 1)} {
		_, err := ParseClearSigned([]byte(broken))
		wantError(t, err, "damaged")
	}
}
