package orders

import (
	"slices"
	"strings"
	"unicode"
)

// wording is what the words of a line show of whether it is an errand.
type wording struct {
	errand
	// bare is the verb alone, and standsAlone says that the verb has such a form.
	bare, standsAlone bool
	// pieces says that it has a unit, a hex, a message or an address where one belongs.
	// figures says that it has a number, or a word like Europe/Paris.
	pieces, figures bool
	// keyed says that it has a word of the verb's own forms.
	keyed bool
	// dated and titled say that it has a date, and a name or a topic with a capital.
	dated, titled bool
	// strays counts the words that fit their slots only because any word would. chatty
	// says that one of them is of the small change of English.
	strays int
	chatty bool
}

var (
	// calendarWords say when. linkingWords only join those.
	calendarWords = strings.Fields("january february march april may june july august september october november december " +
		"monday tuesday wednesday thursday friday saturday sunday today tomorrow tonight now weekend fortnight " +
		"hours days weeks months years one two three four five six seven eight nine ten")
	linkingWords = strings.Fields("a an the of to and from until till til through thru for on in at next this end back starting inclusive " +
		"up please morning afternoon evening noon am pm")
	smallTalk = strings.Fields("a i i'm i'll am the and or but as if all ok okay sorry thanks nothing everything anything something " +
		"too then anyway though ya")
)

func hasFigure(text string) bool { return strings.ContainsAny(text, "0123456789/@") }

// saysWhen allows for abbreviations and slips, which are the calendar's to judge.
func saysWhen(text string) bool {
	return hasFigure(text) || len(text) >= 3 && slices.ContainsFunc(calendarWords, func(w string) bool {
		return strings.HasPrefix(w, text) || len(w) >= 6 && len(text) >= 5 && slips(text, w) == 1
	})
}

func (r *reader) isSmallTalk(t token) bool {
	return r.isEveryday(t) || !t.quoted && !r.isPiece(t) && slices.Contains(smallTalk, t.lower)
}

func (r *reader) wordingOf(e errand) wording {
	verb, rest := word(e.verb.Name()), e.tokens[1:]
	_, err := r.Grammar.parse([]token{verb})
	w := wording{
		errand: e, bare: len(rest) == 0, standsAlone: err == nil,
		figures: slices.ContainsFunc(rest, func(t token) bool { return hasFigure(t.text) }),
		keyed:   slices.ContainsFunc(rest, func(t token) bool { return r.hasKeyword(verb, t) && !r.isSmallTalk(t) }),
	}
	if e.err != nil && !e.misspelt {
		w.pieces = e.verb.Role == Query && len(rest) > 0 && r.isPiece(rest[0])
		w.chatty = slices.ContainsFunc(rest, func(t token) bool {
			return r.isSmallTalk(t) && !r.hasKeyword(verb, t) && !t.is("please") && !t.isFiller()
		})
		w.titled = len(rest) > 0 && isTitled(rest[0].text)
		return w
	}
	timed := false
	for _, filled := range e.order.Words {
		t := word(filled.Value)
		switch filled.Slot {
		case Hex, Text, Address:
			w.pieces = true
		case Unit:
			// Without a game at hand, a capital may make a word a unit.
			named := r.isUnit == nil && t.text != t.lower && !r.isSmallTalk(t)
			w.pieces = w.pieces || r.isPiece(t)
			w.stray(r, t, !r.isPiece(t) && !named)
		case Date:
			w.dated, timed = true, timed || saysWhen(t.lower)
			w.stray(r, t, !saysWhen(t.lower) && !slices.Contains(linkingWords, t.lower))
		case Code:
			w.stray(r, t, !strings.Contains(t.text, "-") && !hasFigure(t.text))
		case Name, Zone, Case:
			if filled.Slot == Name && r.named[t.lower] {
				continue
			}
			w.chatty = w.chatty || filled.Slot == Name && t.isHex() // "watch 0813"
			w.stray(r, t, r.isSmallTalk(t) && !t.is("of") && (filled.Slot != Zone || !t.is("us")))
			w.titled = w.titled || filled.Slot != Zone && !w.figures &&
				slices.ContainsFunc(rest, func(as token) bool { return as.lower == t.lower && isTitled(as.text) })
		default:
		}
	}
	if w.dated && !timed && r.isEveryday(rest[0]) { // "pause for thought"
		w.chatty = true
	}
	return w
}

func (w *wording) stray(r *reader, t token, strays bool) {
	if strays {
		w.strays, w.chatty = w.strays+1, w.chatty || r.isSmallTalk(t)
	}
}

// isTitled is false of a word that is all in capitals, as some write every order.
func isTitled(text string) bool {
	return strings.IndexFunc(text, unicode.IsUpper) == 0 && text != strings.ToUpper(text)
}

// english allows one odd word in a line that is typed as orders are, so that its author
// is told what is wrong with it.
func (w wording) english() bool {
	return w.chatty || !w.pieces && (w.strays > 1 || w.strays == 1 && (w.capitalised() || w.ending() != 0))
}

// isField reports whether it is like "Timezone: CET" in a signature without a sign-off.
func (w wording) isField(at place) bool {
	label, _, _ := strings.Cut(w.text, " ")
	return strings.HasSuffix(label, ":") && w.capitalised() && w.verb.After == "" && !at.opening() && !at.between()
}

// isHeading reports whether it is like "Join Zoom Meeting".
func (w wording) isHeading() bool {
	return len(w.tokens) > 2 && !slices.ContainsFunc(w.tokens, func(t token) bool { return !isTitled(t.text) })
}

// meant judges a line that parses.
func (w wording) meant(at place) bool {
	ending := w.ending()
	switch {
	case w.english():
		return false
	case w.pieces:
		return !w.capitalised() || !at.signedOff || at.between()
	case ending == ':' || ending == '?' || ending == ',' && !at.between() || ending == '!' && !w.bare:
		return false
	case w.midSentence && !at.between() && (ending != 0 || !w.capitalised() && !w.figures && (w.dated || !w.standsAlone)):
		return false
	case !w.capitalised():
		return !w.bare || w.verb.Asks || !at.signedOff || at.between()
	case !at.follows || w.titled && (w.order.Value(Case) != "" || w.isHeading()):
		return false
	case ending != 0 && w.dated: // "Away until Monday." beside other lines is news for the players
		return at.alone || at.between() && at.stops
	case ending != 0 && !at.stops && !w.verb.Asks && w.verb.After == "" && (!at.opening() || at.below && !at.attached):
		return false
	case at.between():
		return true
	}
	return !at.signedOff && w.believedWithACapital(at)
}

// believedWithACapital judges a line that a telephone may have capitalised, and that
// may as well be a link in a footer, a firm's name or a remark.
func (w wording) believedWithACapital(at place) bool {
	const mostChat = 3
	vague := w.bare && !w.verb.Asks || w.dated && !w.figures
	switch {
	case at.opening() || w.verb.After != "":
		return true
	case at.attached:
		return !vague || at.capitals || !at.above
	case w.titled || vague:
		return false
	case !at.above:
		return !w.bare || at.prose <= mostChat
	}
	return at.prose == 0 || w.figures && !w.dated
}

// meantThoughWrong judges a line that has the verb and does not parse.
func (w wording) meantThoughWrong(at place) bool {
	const longest = 7
	typed := !w.capitalised()
	switch {
	case w.pieces:
		return typed && !w.midSentence || !w.chatty && (!at.signedOff || at.between())
	case w.chatty && (!typed || !w.keyed || w.verb.After == "") || w.midSentence || !at.follows || len(w.tokens) > longest || at.signedOff && !at.between():
		return false
	case w.ending() != 0 && (w.ending() != '.' || !w.figures || !typed && !at.stops && !at.opening()):
		return false
	case w.bare:
		return at.prominent() && (typed || w.verb.After == "")
	case w.figures || w.keyed:
		return typed || at.prominent() && (!w.titled || w.keyed)
	}
	brief := len(w.tokens) == 2 || len(w.tokens) == 3 && !w.standsAlone
	if typed {
		return at.between() || brief && at.prominent()
	}
	return brief && !w.titled && (at.between() || w.tokens[len(w.tokens)-1].is("please") && at.prominent())
}

// meantThoughMisspelt judges a line that would parse with one letter changed. Many
// words are that near to a verb: "each", "match", "Drew", "James".
func (w wording) meantThoughMisspelt(at place) bool {
	const long = 6
	written, verb := []byte(w.tokens[0].lower), []byte(w.verb.Name())
	slices.Sort(written)
	slices.Sort(verb)
	unlikeAWord := len(verb) >= long || slices.Equal(written, verb)
	switch {
	case w.english() || w.strays > 0 && !w.pieces || w.ending() != 0 || w.midSentence || !at.follows || at.signedOff && !at.between():
		return false
	case w.pieces || w.figures:
		return at.prominent() || w.pieces && !w.capitalised()
	case w.capitalised() && (w.bare || w.titled):
		return false
	}
	return at.between() || unlikeAWord && at.prominent()
}
