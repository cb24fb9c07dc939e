package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine/selfplay"
)

func TestSelfplayTallyIsTheSameOnAnyNumberOfCores(t *testing.T) {
	rules, err := catalog().Open(historical, nil)
	if err != nil {
		t.Fatal(err)
	}
	got, err := playOnCores(t.Context(), 3, 4, func(i int) selfplay.Tally { return selfplay.Bots(rules).Play(7 + uint64(i)) }, func(int) {})
	if diff := cmp.Diff(selfplay.Run(rules, 4, 7), got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestSelfplayOverlapsGamesAndKeepsTheirOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown strings.Builder
		progress, start := progressLine{&shown, 3}, time.Now()
		got, _ := playOnCores(t.Context(), 3, 3, func(i int) selfplay.Tally {
			time.Sleep(time.Duration(3-i) * time.Second)
			return selfplay.Tally{Games: 1, Faults: []string{fmt.Sprint(i)}}
		}, progress.show)
		progress.erase()
		if took := time.Since(start); took != 3*time.Second || strings.Join(got.Faults, " ") != "0 1 2" {
			t.Errorf("after %s: %+v", took, got)
		}
		if want := "\r1 of 3 games\r2 of 3 games\r3 of 3 games\r            \r"; shown.String() != want {
			t.Errorf("progress is %q, want %q", &shown, want)
		}
	})
}

func TestSelfplayStopsWhenInterrupted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		got, err := playOnCores(ctx, 2, 1000, func(int) selfplay.Tally {
			time.Sleep(time.Second)
			return selfplay.Tally{Games: 1}
		}, func(int) { interrupt() })
		time.Sleep(2 * time.Second) // the games in hand end, and no goroutine may be left
		if !errors.Is(err, context.Canceled) || got.Games > 2 {
			t.Errorf("%+v, %v", got, err)
		}
	})
}

func TestSelfplayAgainstRandom(t *testing.T) {
	out, _ := umpire(t, "", 0, "selfplay", historical, "--against", "random", "--games", "3", "--json")
	if got := decode[selfplay.Tally](t, out).Bot; got["israel"].Games != 2 || got["jordan"].Games != 1 {
		t.Error(out)
	}
	out, _ = umpire(t, "", 0, "selfplay", historical, "--against", "random", "--games", "1", "--seed", "2")
	wantIn(t, out, "won by the bot         1  100% against random play", "as jordan            1  of 1")
	_, errs := umpire(t, "", exitUsage, "selfplay", historical, "--against", "me")
	wantIn(t, errs, "--against", `"random"`)
}

func TestSelfplayShowsNoProgressInAFile(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "errors"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	code := run(&world{ctx: t.Context(), catalog: catalog(), out: &strings.Builder{}, err: file}, []string{"selfplay", historical, "--games", "1"})
	if written, _ := os.ReadFile(file.Name()); code != 0 || len(written) > 0 {
		t.Errorf("exit %d, and %q", code, written)
	}
}
