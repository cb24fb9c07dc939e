package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"go.etcd.io/bbolt"
)

func examined(t *testing.T, path string, data []byte) Examination {
	t.Helper()
	must(t, os.WriteFile(path, data, 0o600))
	e, err := Examine(path, func(tx *Tx) { tx.Chronicled() })
	if err != nil && !strings.Contains(err.Error(), "version") {
		t.Fatal(err)
	}
	wantBytes(t, path, data)
	return e
}

func headerOf(t *testing.T, path string) header {
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	w := pageWalk{file: file}
	w.readHeaders()
	return w.header
}

func TestEverySampleIsSound(t *testing.T) {
	for version := 1; version <= Version; version++ {
		path, data := unpackSample(t, version)
		if e := examined(t, path, data); e.Format != version || e.Records == 0 || len(e.Broken)+len(e.Unreadable) > 0 {
			t.Errorf("version %d: %+v", version, e)
		}
	}
}

func TestEveryBucketIsExamined(t *testing.T) {
	s, _ := opened(t)
	must(t, s.db.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, _ *bbolt.Bucket) error {
			if recordsOf[bucket(name)] == nil {
				t.Errorf("recordsOf lacks %s", name)
			}
			return nil
		})
	}))
}

func TestDamagedPagesAreNamed(t *testing.T) {
	path, sound := unpackSample(t, 2)
	h := headerOf(t, path)
	changed := func(page, offset uint64, to ...byte) []byte {
		data := bytes.Clone(sound)
		copy(data[page*h.pageSize+offset:], to)
		return data
	}
	loop := binary.NativeEndian.AppendUint16(binary.NativeEndian.AppendUint16(nil, branchPage), 1)
	loop = binary.NativeEndian.AppendUint64(append(loop, make([]byte, 12)...), h.root)
	for want, data := range map[string][]byte{
		"does not begin as a database": {},
		"cut short":                    sound[:3*h.pageSize],
		"header pages":                 changed(1, 40, 0xFF, 0xFE),
		"buckets, is overwritten":      changed(h.root, 0, make([]byte, h.pageSize)...),
		"buckets, is garbled":          changed(h.root, pageHeaderSize+4, 0xFF, 0xFF, 0xFF, 0x7F),
		"used twice":                   changed(h.root, 8, loop...),
		"free pages, is garbled":       changed(h.freelist, 10, 0xFE, 0xFE),
		"unreachable unfreed":          changed(h.freelist, 10, 0, 0),
		`"players" is missing`:         bytes.ReplaceAll(sound, []byte("players"), []byte("playerz")),
	} {
		if e := examined(t, path, data); !strings.Contains(fmt.Sprint(e.Broken), want) {
			t.Errorf("got %v, want %q", e.Broken, want)
		}
	}
}

func TestFileCutShortIsRefusedWithoutACrash(t *testing.T) {
	path, sound := unpackSample(t, Version)
	must(t, os.WriteFile(path, sound[:3*headerOf(t, path).pageSize], 0o600))
	wantOpenError(t, path, "`umpire check`")
}

func TestRandomDamageNeverCrashes(t *testing.T) {
	path, sound := unpackSample(t, Version)
	h, random, found := headerOf(t, path), rand.New(rand.NewPCG(1, 1)), 0
	for range 150 {
		data := bytes.Clone(sound[:h.pages*h.pageSize])
		for range 4 {
			// A page's offsets and counts are at its start.
			data[random.Uint64N(h.pages)*h.pageSize+random.Uint64N(96)] = byte(random.Uint32())
		}
		if e := examined(t, path, data); len(e.Broken)+len(e.Unreadable) > 0 {
			found++
		}
	}
	if found < 50 {
		t.Errorf("only %d of the files were found damaged", found)
	}
}
