package pgp

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// gnupg is the gpg program with a home of its own and a clock stopped at epoch.
type gnupg struct {
	t    *testing.T
	home string
}

func newGnuPG(t *testing.T) gnupg {
	if _, err := exec.LookPath("gpg"); err != nil {
		t.Skip("gpg is not installed")
	}
	// t.TempDir can be too long a path for the socket that gpg puts there.
	home := must(os.MkdirTemp("", "gpg"))
	t.Cleanup(func() {
		_ = exec.Command("gpgconf", "--homedir", home, "--kill", "all").Run()
		_ = os.RemoveAll(home)
	})
	return gnupg{t, home}
}

func (g gnupg) run(input string, args ...string) []byte {
	g.t.Helper()
	cmd := exec.Command("gpg", append([]string{
		"--homedir", g.home, "--batch", "--disable-dirmngr", "--trust-model", "always", "--pinentry-mode", "loopback",
		"--passphrase", "", "--faked-system-time", epoch.Format("20060102T150405!"),
	}, args...)...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		g.t.Fatalf("gpg %v: %v\n%s", args, err, &stderr)
	}
	return out
}

func (g gnupg) generate(address, algorithm, usage string) *PublicKey {
	g.run("", "--quick-generate-key", address, algorithm, usage, "never")
	return must(ParsePublicKey(g.run("", "--armor", "--export", address)))
}

func TestGnuPGReadsWhatWeWrite(t *testing.T) {
	gpg, key := newGnuPG(t), newKey()
	ben := gpg.generate("ben@example.org", "future-default", "default")
	gpg.run(key.Public().Armoured(), "--import")
	const text = "Turn 3\n- a dash\nFrom here\n"

	detached := filepath.Join(gpg.home, "signature.asc")
	wantError(t, os.WriteFile(detached, []byte(must(key.Sign([]byte(text), epoch)).Armoured()), 0o600), "")
	if status := gpg.run(text, "--status-fd", "1", "--verify", detached, "-"); !bytes.Contains(status, []byte("VALIDSIG "+key.Fingerprint())) {
		t.Errorf("gpg says %s", status)
	}
	for _, message := range []string{must(key.ClearSign(text, epoch)), must(ben.Encrypt([]byte(text), epoch))} {
		if got := string(gpg.run(message, "--decrypt")); got != text {
			t.Errorf("gpg read %q from\n%s", got, message)
		}
	}
}

func TestWeReadWhatGnuPGWrites(t *testing.T) {
	gpg, key := newGnuPG(t), newKey()
	ben := gpg.generate("ben@example.org", "future-default", "default")
	wantError(t, ben.Vet(epoch), "")
	gpg.run(key.Public().Armoured(), "--import")
	const text = "done \n-- \nBen\n"

	wantError(t, must(ParseSignature([]byte(text), gpg.run(text, "--detach-sign"))).Verify(ben, epoch), "")
	wantError(t, must(ParseClearSigned(gpg.run(text, "--clearsign"))).Verify(ben, epoch), "")
	wantError(t, must(ParseClearSigned(gpg.run(text, "--digest-algo", "SHA1", "--clearsign"))).Verify(ben, epoch), "can be forged")
	for _, args := range []string{"--sign", "-sea -r anna@example.org", "-se --textmode -r anna@example.org", "-se -R anna@example.org"} {
		opened := must(Decrypt(gpg.run(text, strings.Fields(args)...), key))
		if !bytes.HasPrefix(opened.Data, []byte("done")) || opened.Encrypted == (args == "--sign") {
			t.Errorf("%s: got %+v", args, opened)
		}
		wantError(t, opened.Signature.Verify(ben, epoch), "")
	}

	path := filepath.Join(gpg.home, "ben.asc")
	wantError(t, os.WriteFile(path, gpg.run("", "--armor", "--export-secret-keys", "ben@example.org"), 0o600), "")
	wantError(t, must(must(LoadPrivateKey(path)).Sign([]byte(text), epoch)).Verify(ben, epoch), "")
}

func TestVetKeysFromGnuPG(t *testing.T) {
	gpg := newGnuPG(t)
	wantError(t, gpg.generate("rsa@example.org", "rsa1024", "sign").Vet(epoch), "RSA of 1024 bits")
	wantError(t, gpg.generate("dsa@example.org", "dsa1024", "sign").Vet(epoch), "too weak")
	bare := gpg.generate("bare@example.org", "ed25519", "cert")
	wantError(t, bare.Vet(epoch), "cannot sign")

	// The cures that the errors give must work.
	gpg.run("", "--quick-add-key", bare.Fingerprint(), "ed25519", "sign")
	gpg.run("", "--quick-add-key", bare.Fingerprint(), "cv25519", "encr")
	cured := must(ParsePublicKey(gpg.run("", "--export", "bare@example.org")))
	wantError(t, cured.Vet(epoch), "")
	wantError(t, must(ParseClearSigned(gpg.run("done", "-u", "bare@example.org", "--clearsign"))).Verify(cured, epoch), "")
}
