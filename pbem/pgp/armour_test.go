package pgp

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
)

func TestArmourIsWhatTheLibraryWrites(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for size := 1; size < 200; size++ {
		data := make([]byte, size)
		_, _ = random.Read(data)
		var want strings.Builder
		w, _ := armor.Encode(&want, "PGP MESSAGE", nil)
		_, err := w.Write(data)
		if err := errors.Join(err, w.Close()); err != nil {
			t.Fatal(err)
		}
		if got := armour("PGP MESSAGE", data); got != want.String()+"\n" {
			t.Fatalf("%d bytes give\n%s\nand not\n%s", size, got, &want)
		}
	}
}
