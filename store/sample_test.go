package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/ledger"
)

func unpackSample(t *testing.T, version int) (path string, data []byte) {
	packed, err := os.ReadFile(fmt.Sprintf("testdata/v%d.db.gz", version))
	if err != nil {
		t.Fatalf("%v; testdata/README.md says how to write it", err)
	}
	unpacking, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	data, err = io.ReadAll(unpacking)
	must(t, err)
	path = filepath.Join(t.TempDir(), "umpire.db")
	must(t, os.WriteFile(path, data, 0o600))
	return path, data
}

func openSample(t *testing.T, version int) *Store {
	path, _ := unpackSample(t, version)
	s, err := Open(path)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func TestEveryRecordOfEverySampleIsUnderstood(t *testing.T) {
	for version := 1; version <= Version; version++ {
		must(t, openSample(t, version).db.View(func(tx *bbolt.Tx) error {
			return tx.ForEach(func(name []byte, b *bbolt.Bucket) error {
				if version == Version && b.Stats().KeyN == 0 {
					t.Errorf("the newest sample has nothing in %s", name)
				}
				return b.ForEach(func(key, data []byte) error {
					data, record, err := plain(bucket(name), key, data)
					must(t, err)
					decoder := json.NewDecoder(bytes.NewReader(data))
					decoder.DisallowUnknownFields()
					if err := decoder.Decode(record); err != nil {
						t.Errorf("version %d, %q in %s: %v", version, key, name, err)
					}
					return nil
				})
			})
		}))
	}
}

func TestEverySamplePlaysOnWithItsLedgerWhole(t *testing.T) {
	for version := 1; version <= Version; version++ {
		must(t, openSample(t, version).Update(func(tx *Tx) error {
			game, err := tx.Game("mill")
			must(t, err)
			files, err := tx.Components(game.Components)
			must(t, err)
			rules, err := drill.Ruleset().Open(files, game.Scenario, game.Options)
			must(t, err)
			match, err := engine.LoadMatch(rules, game.Match)
			must(t, err)
			for match.Game().Over() == nil {
				seat := match.Game().Questions()[0].Seat
				change, problems := match.Submit(seat, rules.Grammar().Read(match.Game().View(seat).BotLetter(), rules.IsUnit).ForRules())
				if len(problems) > 0 {
					t.Fatal(problems)
				}
				must(t, tx.Append(game, change))
			}
			all, err := tx.Ledger("mill")
			must(t, err)
			head, err := ledger.Verify(all)
			if head != match.Ledger {
				t.Errorf("version %d: the stored ledger ends at %v, and the match at %v", version, head, match.Ledger)
			}
			return err
		}))
	}
}
