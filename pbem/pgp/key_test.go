package pgp

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp/packet"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

var epoch = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)

const day = 24 * time.Hour

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wantError checks for an error that holds the phrase, or for none if it is empty.
func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if (err == nil) != (phrase == "") || err != nil && !strings.Contains(err.Error(), phrase) {
		t.Errorf("got error %v, want %q", err, phrase)
	}
}

func newKey() *PrivateKey { return must(Generate("Anna", "anna@example.org", epoch)) }

func entityLasting(lifetime time.Duration) *openpgp.Entity {
	config := settings(epoch)
	config.Algorithm, config.KeyLifetimeSecs = packet.PubKeyAlgoEdDSA, uint32(lifetime.Seconds())
	return must(openpgp.NewEntity("Anna", "", "anna@example.org", config))
}

func TestPublicKeySurvivesBothForms(t *testing.T) {
	key := newKey().Public()
	for _, data := range [][]byte{key.Bytes(), []byte(key.Armoured()), []byte("\uFEFFMy key:\r\n" + key.Armoured())} {
		if got := must(ParsePublicKey(data)); got.Fingerprint() != key.Fingerprint() || len(got.Fingerprint()) != 40 {
			t.Errorf("fingerprint %s, want %s", got.Fingerprint(), key.Fingerprint())
		}
	}
}

func TestParsePublicKeyRefuses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key.asc")
	wantError(t, newKey().Save(path), "")
	for phrase, data := range map[string][]byte{
		"not a readable": []byte("hello"),
		"gpg --armor":    newKey().Public().Bytes()[:30],
		"a private key":  must(os.ReadFile(path)),
		"there are 2":    append(newKey().Public().Bytes(), newKey().Public().Bytes()...),
		"export-minimal": make([]byte, maxKeySize+1),
	} {
		_, err := ParsePublicKey(data)
		wantError(t, err, phrase)
	}
}

func TestVet(t *testing.T) {
	revoked := entityLasting(0)
	wantError(t, revoked.Revoke(packet.KeyCompromised, "", settings(epoch)), "")
	signOnly := entityLasting(0)
	signOnly.Subkeys = nil
	for name, c := range map[string]struct {
		entity *openpgp.Entity
		age    time.Duration
		want   string
	}{
		"good":             {entityLasting(0), 900 * day, ""},
		"about to expire":  {entityLasting(day), day - time.Hour, ""},
		"from fast clock":  {entityLasting(0), -time.Hour, ""},
		"from wrong clock": {entityLasting(0), -3 * day, "in the future"},
		"expired":          {entityLasting(day), day + time.Hour, "has expired"},
		"revoked":          {revoked, day, "has been revoked"},
		"sign only":        {signOnly, day, "cannot receive encrypted mail"},
	} {
		t.Run(name, func(t *testing.T) {
			key := must(ParsePublicKey(must(newPublicKey(c.entity)).Bytes()))
			wantError(t, key.Vet(epoch.Add(c.age)), c.want)
		})
	}
}

func TestPrivateKeyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key.asc")
	if _, err := LoadPrivateKey(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("loading a missing file: %v", err)
	}
	key := newKey()
	wantError(t, key.Save(path), "")
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 {
		t.Errorf("mode %o, want 600", mode)
	}
	if err := newKey().Save(path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("saving over a key: %v", err)
	}
	signature := must(must(LoadPrivateKey(path)).Sign([]byte("done"), epoch))
	wantError(t, signature.Verify(key.Public(), epoch), "")
}

func TestLoadPrivateKeyRefuses(t *testing.T) {
	entity := entityLasting(0)
	wantError(t, entity.EncryptPrivateKeys([]byte("sesame"), nil), "")
	var locked bytes.Buffer
	wantError(t, entity.SerializePrivateWithoutSigning(&locked, nil), "")
	for phrase, data := range map[string][]byte{
		"has a passphrase": locked.Bytes(),
		"one private key":  newKey().Public().Bytes(),
		"from a backup":    nil,
	} {
		path := filepath.Join(t.TempDir(), "key.asc")
		wantError(t, os.WriteFile(path, data, 0o600), "")
		_, err := LoadPrivateKey(path)
		wantError(t, err, phrase)
	}
}
