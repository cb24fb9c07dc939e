package journal

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

const address = "umpire@example.org"

var now = time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func increment(filed uint64, sizes ...int) *store.Increment {
	inc := &store.Increment{Journal: store.Journal{Line: "A", Filed: filed, At: now}, Records: []store.Record{{Bucket: "held", Key: []byte("gone")}}}
	for i, size := range sizes {
		inc.Records = append(inc.Records, store.Record{Bucket: "games", Key: []byte{byte(i)}, Data: bytes.Repeat([]byte("secret"), size/6)})
	}
	return inc
}

func TestALargeIncrementCountsOnlyWhole(t *testing.T) {
	key := must(pgp.Generate("", address, now))
	large, small := increment(9, largestPart/2, largestPart/2+60, largestPart/2+60), increment(12, 60)
	parts, single := must(Write(large, key, address)), must(Write(small, key, address))
	if len(parts) != 3 || len(single) != 1 {
		t.Fatalf("%d and %d notes", len(parts), len(single))
	}
	r := Reader{Key: key}
	var got []*store.Increment
	for _, note := range [][]byte{parts[0], parts[2], parts[0], parts[1], single[0], parts[2], parts[0], parts[1], parts[2]} {
		if inc := must(r.Read(note)); inc != nil {
			got = append(got, inc)
		}
	}
	if len(got) != 2 || !cmp.Equal(got[0], small) || len(got[1].Records) != 4 || !bytes.Equal(got[1].Records[3].Data, large.Records[3].Data) {
		t.Errorf("%d increments, or the wrong ones", len(got))
	}
}

func TestOnlyTheUmpireCanWriteOrReadANote(t *testing.T) {
	key, other := must(pgp.Generate("", address, now)), must(pgp.Generate("", address, now))
	theirs := must(seal(part{Increment: *increment(3, 60), Part: 1, Parts: 1}, other))
	// Anyone can encrypt to the umpire.
	forged := must(key.Public().Encrypt(must(pgp.Decrypt([]byte(theirs), other)).Data, now))
	for text, want := range map[string]string{theirs: "not encrypted to this umpire", forged: "not signed by this umpire"} {
		if _, err := unseal([]byte(text), key); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := (&Reader{Key: key}).Read([]byte("Subject: hello\r\n\r\nA misfiled letter.\r\n")); err == nil {
		t.Error("a letter passed for a note")
	}
}
