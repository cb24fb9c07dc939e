package calendar

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a static binary may run where there are no zone files
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/umpire/umpire/engine/orders"
)

// zoneNames are those with a slash in Go's lib/time/zoneinfo.zip, since package
// time cannot list them.
//
//go:embed zones.txt
var zoneNames string

// otherNames gives each zone the abbreviations and places that stand for it,
// besides its own city. A name that is given twice is asked about. An abbreviation
// stands for a place, so that the dates follow its daylight saving.
var otherNames = map[string]string{
	"UTC":                 "utc, gmt, ut, z, zulu, greenwich mean",
	"Europe/London":       "bst, british, uk, britain, england, scotland, wales, edinburgh, glasgow, manchester",
	"Europe/Dublin":       "ist, ireland",
	"Europe/Lisbon":       "wet, west, western european, portugal",
	"Europe/Paris":        "cet, cest, central european, france, lyon",
	"Europe/Berlin":       "germany, munich, hamburg, frankfurt, cologne",
	"Europe/Rome":         "italy, milan",
	"Europe/Madrid":       "spain, barcelona",
	"Europe/Zurich":       "switzerland, geneva",
	"Europe/Warsaw":       "poland, krakow",
	"Europe/Athens":       "eet, eest, eastern european, greece",
	"Europe/Amsterdam":    "netherlands, holland",
	"Europe/Brussels":     "belgium",
	"Europe/Vienna":       "austria",
	"Europe/Prague":       "czechia, czech republic",
	"Europe/Budapest":     "hungary",
	"Europe/Zagreb":       "croatia",
	"Europe/Copenhagen":   "denmark",
	"Europe/Oslo":         "norway",
	"Europe/Stockholm":    "sweden",
	"Europe/Helsinki":     "finland",
	"Europe/Moscow":       "msk",
	"Africa/Johannesburg": "sast, south africa, cape town",
	"Asia/Jerusalem":      "ist, idt, israel",
	"Asia/Riyadh":         "ast",
	"Asia/Kolkata":        "ist, india, delhi, new delhi, mumbai, bangalore, bengaluru, chennai",
	"Asia/Dhaka":          "bst",
	"Asia/Singapore":      "sgt",
	"Asia/Shanghai":       "cst, china, beijing",
	"Asia/Hong_Kong":      "hkt",
	"Asia/Manila":         "pst",
	"Asia/Seoul":          "kst, korea",
	"Asia/Tokyo":          "jst, japan, osaka",
	"Australia/Perth":     "awst",
	"Australia/Adelaide":  "acst, acdt",
	"Australia/Darwin":    "acst",
	"Australia/Brisbane":  "aest",
	"Australia/Sydney":    "aest, aedt",
	"Pacific/Auckland":    "nzst, nzdt, new zealand, wellington",
	"Pacific/Honolulu":    "hst",
	"America/Anchorage":   "akst, akdt",
	"America/Los_Angeles": "pst, pdt, pt, pacific, california, san francisco, san diego, seattle, portland",
	"America/Denver":      "mst, mdt, mt, mountain, salt lake city",
	"America/Phoenix":     "mst",
	"America/Chicago":     "cst, cdt, ct, central, dallas, houston, austin, minneapolis",
	"America/Havana":      "cst",
	"America/New_York":    "est, edt, et, eastern, nyc, boston, washington dc, philadelphia, atlanta, miami, portland",
	"America/Toronto":     "ottawa",
	"America/Halifax":     "ast, adt",
	"America/Puerto_Rico": "ast",
	"America/Sao_Paulo":   "brt, rio de janeiro",
}

// zonesByName maps every name, in lower case and with spaces, to what it may mean.
var zonesByName = sync.OnceValue(func() map[string][]string {
	index := map[string][]string{}
	for _, zone := range slices.Sorted(maps.Keys(otherNames)) {
		for name := range strings.SplitSeq(otherNames[zone], ", ") {
			index[name] = append(index[name], zone)
		}
	}
	for zone := range strings.FieldsSeq(zoneNames) {
		name := plainName(zone)
		index[name] = []string{zone}
		// A city that is listed twice is one place under an older name too. The
		// zones of Brazil, Canada and Mexico that bear a point of the compass are no cities.
		region, _, _ := strings.Cut(zone, "/")
		if city := name[strings.LastIndexByte(name, '/')+1:]; index[city] == nil && !slices.Contains([]string{"Etc", "Brazil", "Canada", "Mexico"}, region) {
			index[city] = []string{zone}
		}
	}
	return index
})

// wideNames are of places with several zones.
var wideNames = strings.Fields("us usa america canada mexico brazil australia russia europe asia africa")

// seasons are left out of a name like Eastern Standard Time, which stands for its place.
var seasons = regexp.MustCompile(`(?: standard| daylight(?: savings?)?| summer)?(?: time)?$`)

func plainName(text string) string {
	text = strings.Map(func(c rune) rune {
		if unicode.IsMark(c) {
			return -1
		}
		return c
	}, norm.NFD.String(text))
	return strings.Join(strings.Fields(strings.ToLower(strings.NewReplacer("_", " ", " / ", "/").Replace(text))), " ")
}

var offsetShape = regexp.MustCompile(`^(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?([0-5]\d))?$`)

// readOffset returns the name and the seconds of a zone such as UTC+5:30.
func readOffset(text string) (name string, seconds int, ok bool) {
	part := offsetShape.FindStringSubmatch(text)
	if part == nil {
		return "", 0, false
	}
	hours, _ := strconv.Atoi(part[2])
	minutes, _ := strconv.Atoi(cmp.Or(part[3], "0"))
	if seconds = hours*3600 + minutes*60; part[1] == "-" {
		seconds = -seconds
	}
	return fmt.Sprintf("UTC%s%02d:%02d", part[1], hours, minutes), seconds, true
}

// ParseZone reads an IANA name, a city, an abbreviation or an offset from UTC, and
// returns a name for Location.
func ParseZone(text string) (string, error) {
	name, index := strings.TrimRight(plainName(text), ".!"), zonesByName()
	if offset, seconds, ok := readOffset(name); ok {
		if seconds < -12*3600 || seconds > 14*3600 {
			return "", fmt.Errorf("no place keeps the time %s; offsets run from UTC-12 to UTC+14", offset)
		}
		return offset, nil
	}
	const cure = "a large city near you, a name like Europe/Berlin, or an offset like UTC+2"
	name = seasons.ReplaceAllString(name, "")
	switch zones := index[name]; {
	case slices.Contains(wideNames, name):
		return "", fmt.Errorf("%s has more than one time zone. Give %s", text, cure)
	case len(zones) == 1:
		return zones[0], nil
	case len(zones) > 1:
		return "", fmt.Errorf("%s stands for more than one zone. Which do you mean: %s? Write its name", strings.ToUpper(name), orders.List(zones, "or"))
	}
	if near := nearZones(name); near != nil {
		return "", fmt.Errorf("there is no time zone %q that I know. Perhaps you meant %s. If not, give %s", text, orders.List(near, "or"), cure)
	}
	return "", fmt.Errorf("there is no time zone %q that I know. Give %s", text, cure)
}

// nearZones returns the zones that a wrong name most resembles, whole or in a part,
// as in "America/Boston" or "Paris, France".
func nearZones(name string) (near []string) {
	const longestName = 80
	if len(name) > longestName {
		return nil
	}
	index := zonesByName()
	names := slices.Sorted(maps.Keys(index))
	meant := []string{orders.Nearest(name, names)}
	if parts := strings.FieldsFunc(name, func(c rune) bool { return c == '/' || c == ',' }); len(parts) > 1 {
		meant = append(meant, strings.TrimSpace(parts[0]), orders.Nearest(strings.TrimSpace(parts[len(parts)-1]), names))
	}
	for _, other := range meant {
		for _, zone := range index[other] {
			if !slices.Contains(near, zone) {
				near = append(near, zone)
			}
		}
	}
	return near
}

// Location returns the zone of a name that ParseZone gave, and UTC for any other.
func Location(name string) *time.Location {
	if offset, seconds, ok := readOffset(strings.ToLower(name)); ok {
		return time.FixedZone(offset, seconds)
	}
	if place, err := time.LoadLocation(name); err == nil {
		return place
	}
	return time.UTC
}
