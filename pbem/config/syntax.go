package config

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/engine/orders"
)

// decode never quotes a line of the file, which may hold a password by mistake.
func (r *reader) decode(text string, f *file) (legible bool) {
	if strings.HasPrefix(text, `{\rtf`) || strings.HasPrefix(text, "PK\x03\x04") {
		r.fault("it is a word processor's document; save it as plain text")
		return false
	}
	if strings.TrimSpace(text) == "" {
		r.fault("it is empty; copy config.example.toml to make one")
		return false
	}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(f)
	var (
		unknown *toml.StrictMissingError
		syntax  *toml.DecodeError
	)
	switch {
	case errors.As(err, &unknown):
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			r.fault("line %d: there is no setting %s; %s", line, strings.Join(e.Key(), "."), cureFor(e.Key()))
		}
	case errors.As(err, &syntax):
		line, _ := syntax.Position()
		lines := strings.Split(text, "\n")
		r.fault("line %d: %s", line, syntaxCure(lines[min(max(line, 1), len(lines))-1], syntax))
		return false
	case err != nil:
		r.fault("%v; compare it with config.example.toml", err)
		return false
	}
	return true
}

var lineStart = regexp.MustCompile(`^[\s\[]*([\w.]*)\s*(=?)`)

// syntaxCure names the line's setting only if there is one of that name.
func syntaxCure(line string, cause error) string {
	parts := lineStart.FindStringSubmatch(line)
	key, kind := parts[1], kindOf(parts[1])
	switch {
	case key == "password" || key == "client_secret":
		return cureFor([]string{key})
	case kind == reflect.Invalid || key == "":
		return "this is neither a setting nor a [section]; write name = value, with text in double quotes and a list in " +
			"[brackets] with commas, and begin a comment with #"
	case strings.Contains(cause.Error(), "already"):
		return key + " is given twice; keep one, and check that no [section] line above it is missing or begins with #"
	case kind == reflect.Struct:
		return fmt.Sprintf("a section begins with [%s] on a line of its own", key)
	case parts[2] == "":
		return key + " needs = between its name and its value"
	}
	return key + " takes " + map[reflect.Kind]string{
		reflect.String: "text in double quotes",
		reflect.Int:    "a whole number in digits alone",
		reflect.Bool:   "true or false",
		reflect.Slice:  `a list like ["one", "two"]`,
	}[kind] + ", and after that only a # comment"
}

func cureFor(key []string) string {
	table, name := strings.Join(key[:len(key)-1], "."), key[len(key)-1]
	switch meant, home := orders.Nearest(name, keysOf[table]), homeOf(name); {
	case name == "password" || name == "client_secret":
		return fmt.Sprintf("keep the %s out of this file, and name its place with %[2]s_file or %[2]s_env", strings.ReplaceAll(name, "_", " "), name)
	case strings.Contains(name, "verify") || strings.Contains(name, "insecure"):
		return "certificates are always verified; for a server of your own, name its authority with ca_file"
	case table != "" && strings.EqualFold(name, orders.Nearest(name, keysOf[""])):
		return "move it above the first [section]"
	case home != "" && home != table:
		return "move it under [" + home + "]"
	case meant != "":
		return "perhaps you meant " + meant
	}
	if section, rest, _ := strings.Cut(name, "_"); slices.Contains(keysOf[section], rest) && section != "" {
		return fmt.Sprintf("write it as %s, under [%s]", rest, section)
	}
	if len(keysOf[table]) > 0 {
		return "remove it, or choose " + orders.List(keysOf[table], "or")
	}
	return "remove it, and see config.example.toml for the settings there are"
}

// homeOf returns the section that has a setting, if only one has.
func homeOf(name string) (home string) {
	for section, keys := range keysOf {
		if slices.Contains(keys, name) {
			if home != "" {
				return ""
			}
			home = section
		}
	}
	return home
}
