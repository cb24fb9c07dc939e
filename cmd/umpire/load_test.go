package main

import (
	"os"
	"testing"
)

func TestLoadAnswersEveryLetterAndLeavesNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	out, _ := umpire(t, "", 0, "load", "--games", "4", "--letters", "3", "--idle", "0s", "--folder", folder)
	wantIn(t, out, "4 of "+historical, "3 letters and 6 reports", " 0 lost", "letters a second")
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("it left %v behind: %v", left, err)
	}
}

func TestLoadRefusesWhatItCannotMeasure(t *testing.T) {
	t.Parallel()
	_, errs := umpire(t, "", exitUsage, "load", "--games", "4", "--letters", "5")
	wantIn(t, errs, "give from 1 to 4, or raise --games")
	_, errs = umpire(t, "", exitFailure, "load", "--folder", t.TempDir()+"/missing")
	wantIn(t, errs, "cannot make a data folder")
}
