package hosting

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

func TestKeyIsResetWithOrWithoutADaemon(t *testing.T) {
	t.Parallel()
	for _, daemonRuns := range []bool{true, false} {
		settings, c := outsideAccount(t)
		if _, _, err := ResetPlayerKey.Run(t.Context(), Site{Config: settings}, KeyReset{Address: anna}); err == nil || !strings.Contains(err.Error(), "name the configuration") {
			t.Errorf("with no database: %v", err)
		}
		key, err := pgp.Generate("", anna, time.Now())
		must(t, err)
		data, err := openFolder(settings.Data, trialUmpire, daemon().Log)
		must(t, err)
		must(t, data.store.Update(func(tx *store.Tx) error { return tx.PutPlayer(&store.Player{Address: anna, Key: key.Public().Bytes()}) }))
		must(t, data.store.Close())

		reset := func() {
			if _, running, err := ResetPlayerKey.Run(t.Context(), Site{Config: settings}, KeyReset{Address: anna}); err != nil || running != daemonRuns {
				t.Fatalf("a daemon runs: %v, want %v (%v)", running, daemonRuns, err)
			}
			if _, _, err := ResetPlayerKey.Run(t.Context(), Site{Config: settings}, KeyReset{Address: anna}); err == nil || !strings.Contains(err.Error(), "no key on file") {
				t.Errorf("a second time: %v", err)
			}
		}
		if !daemonRuns {
			reset()
		}
		_, stop := start(t, func(d Daemon, ctx context.Context) error { return d.Serve(ctx, settings) })
		if daemonRuns {
			reset()
		}
		c.expect("Your key has been reset")
		stop()
	}
}

func TestKeyOfAPlayerWithAGameIsResetWithNoDaemon(t *testing.T) {
	t.Parallel()
	settings, _ := outsideAccount(t)
	key, err := pgp.Generate("", anna, time.Now())
	must(t, err)
	data, err := openFolder(settings.Data, trialUmpire, daemon().Log)
	must(t, err)
	must(t, data.store.Update(func(tx *store.Tx) error { return tx.PutPlayer(&store.Player{Address: anna, Key: key.Public().Bytes()}) }))
	must(t, data.store.Close())
	site := Site{Config: settings, Catalog: daemon().Catalog}
	_, _, err = Create.Run(t.Context(), site, "new mill drill/duel\nseat blue bot\nseat red "+anna)
	must(t, err)

	games, _, err := ResetPlayerKey.Run(t.Context(), site, KeyReset{Address: anna})
	if err != nil || !slices.Equal(games, []string{"mill"}) {
		t.Errorf("the reset was announced in %q: %v", games, err)
	}
}
