package component

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Set is the text of a game's component files, by file name. A game stores the
// set that it began with.
type Set map[string]string

// Read collects the .txt files of one folder, as UTF-8. It passes over hidden ones, as some systems leave.
func Read(fsys fs.FS, folder string) (Set, error) {
	entries, err := fs.ReadDir(fsys, folder)
	if err != nil {
		return nil, err
	}
	set := Set{}
	for _, entry := range entries {
		if entry.IsDir() || !strings.HasSuffix(entry.Name(), ".txt") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		text, err := fs.ReadFile(fsys, folder+"/"+entry.Name())
		if err != nil {
			return nil, err
		}
		if set[entry.Name()], err = Decode(entry.Name(), string(text)); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// BuiltIn is Read for the folder "components" of files that are compiled in. It panics at a
// fault, which only the programmer can have made.
func BuiltIn(embedded fs.FS) Set {
	set, err := Read(embedded, "components")
	if err != nil {
		panic(err)
	}
	return set
}

// With returns a new set in which the files of another replace or join these.
func (s Set) With(other Set) Set {
	merged := Set{}
	maps.Copy(merged, s)
	maps.Copy(merged, other)
	return merged
}

// Parse reads one file of the set.
func (s Set) Parse(name string) (*File, error) {
	text, ok := s[name]
	if !ok {
		return nil, fmt.Errorf("the components lack the file %s: add it, under just that name", name)
	}
	return Parse(name, text)
}

// Digest identifies the set by its names and contents.
func (s Set) Digest() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		sum.Write([]byte(name + "\n" + strconv.Itoa(len(s[name])) + "\n" + s[name]))
	}
	return hex.EncodeToString(sum.Sum(nil))
}
