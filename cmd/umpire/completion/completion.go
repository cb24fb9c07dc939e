// Package completion completes a command line from kong's model of it. Each shell's
// script only passes the words on, and shows the answer. The package must not know
// any command by name.
package completion

import (
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

//go:embed umpire.bash umpire.zsh umpire.fish
var scripts embed.FS

// Script returns the script for bash, zsh or fish.
func Script(shell string) string {
	script, _ := scripts.ReadFile("umpire." + shell)
	return string(script)
}

// Choice is a word that may come next.
type Choice struct{ Word, Help string }

// Kind says whether the shell is to offer paths in place of words.
type Kind string

// The scripts know these by name.
const (
	Words   Kind = "words"
	Files   Kind = "files"
	Folders Kind = "folders"
)

// Offer is what may stand in the place of the last word.
type Offer struct {
	Kind    Kind
	Choices []Choice
}

// String is what the scripts read: the kind, and then a line for each word, with a
// tab before its help.
func (o Offer) String() string {
	text := string(o.Kind) + "\n"
	for _, c := range o.Choices {
		sentence, _, _ := strings.Cut(c.Help, ". ")
		sentence, _, _ = strings.Cut(sentence, " (default")
		text += strings.TrimSuffix(c.Word+"\t"+strings.TrimSuffix(sentence, "."), "\t") + "\n"
	}
	return text
}

// Values returns the choices for an argument or a flag, given the arguments before it.
type Values func(value *kong.Value, given map[string]string) []Choice

// line is a command line, as far as it has been read.
type line struct {
	node  *kong.Node
	given map[string]string
	// arguments counts those of node, and awaited is a flag that has yet to get its value.
	arguments int
	awaited   *kong.Flag
}

// Complete takes the words after the program's name. The last may be empty. For
// --flag=value, it offers what may follow the sign.
func Complete(root *kong.Node, words []string, values Values) Offer {
	l := &line{node: root, given: map[string]string{}}
	for _, word := range words[:len(words)-1] {
		l.read(word)
	}
	last := words[len(words)-1]
	if name, rest, joined := strings.Cut(last, "="); last == "=" && l.awaited != nil {
		last = ""
	} else if joined && strings.HasPrefix(name, "--") {
		l.awaited, last = l.flag(name), rest
	}
	offer := l.offer(last, values)
	var fitting []Choice
	for _, c := range offer.Choices {
		if strings.HasPrefix(c.Word, last) && !slices.Contains(fitting, c) {
			fitting = append(fitting, c)
		}
	}
	return Offer{offer.Kind, fitting}
}

func (l *line) read(word string) {
	child := slices.IndexFunc(l.node.Children, func(n *kong.Node) bool { return n.Name == word || slices.Contains(n.Aliases, word) })
	switch {
	case l.awaited != nil && word == "=": // bash makes a word of the sign
	case l.awaited != nil:
		l.awaited = nil
	case strings.HasPrefix(word, "-"):
		if flag := l.flag(word); flag != nil && !flag.IsBool() {
			l.awaited = flag
		}
	case child >= 0:
		l.node = l.node.Children[child]
	default:
		if argument := l.argument(); argument != nil {
			l.given[argument.Name] = word
		}
		l.arguments++
	}
}

// flags includes those of a subcommand that runs when none is named.
func (l *line) flags() []*kong.Flag {
	node := l.node
	if node.DefaultCmd != nil {
		node = node.DefaultCmd
	}
	return slices.Concat(node.AllFlags(true)...)
}

func (l *line) flag(word string) *kong.Flag {
	for _, flag := range l.flags() {
		if word == "--"+flag.Name || flag.Short != 0 && word == "-"+string(flag.Short) {
			return flag
		}
	}
	return nil
}

func (l *line) argument() *kong.Value {
	switch all := l.node.Positional; {
	case l.arguments < len(all):
		return all[l.arguments]
	case len(all) > 0 && all[len(all)-1].IsCumulative():
		return all[len(all)-1]
	}
	return nil
}

func (l *line) offer(last string, values Values) Offer {
	offer := Offer{Kind: Words}
	switch argument := l.argument(); {
	case l.awaited != nil:
		return l.valuesOf(l.awaited.Value, values)
	case strings.HasPrefix(last, "-"), argument == nil && len(l.node.Children) == 0:
		for _, flag := range l.flags() {
			offer.Choices = append(offer.Choices, Choice{"--" + flag.Name, flag.Help})
		}
	case argument != nil:
		return l.valuesOf(argument, values)
	case l.arguments == 0:
		for _, child := range l.node.Children {
			if !child.Hidden {
				offer.Choices = append(offer.Choices, Choice{child.Name, child.Help})
			}
		}
	}
	return offer
}

// valuesOf tells a path by its placeholder, or by the name of an argument.
func (l *line) valuesOf(value *kong.Value, values Values) Offer {
	offer := Offer{Kind: Words, Choices: values(value, l.given)}
	if value.Enum != "" {
		for _, word := range value.EnumSlice() {
			offer.Choices = append(offer.Choices, Choice{Word: word})
		}
	}
	name := value.Name
	if value.Flag != nil {
		name = value.Flag.PlaceHolder
	}
	switch strings.TrimSuffix(strings.ToLower(name), "s") {
	case "file", "file.eml", "record", "report":
		offer.Kind = Files
	case "dir", "folder":
		offer.Kind = Folders
	}
	return offer
}
