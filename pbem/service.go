// Package pbem is the service: a letter in, one transaction, reports out.
//
// Receive works out who wrote a letter, checks it whole, and commits its effects
// together with the reports that they call for. Flush renders, signs and sends
// those reports afterwards. Run does both against a mailbox.
//
// The package knows no game by name and no rule, and leaves the wording of a
// position to mailtemplates and the shape of the database to store.
package pbem

import (
	"cmp"
	"log/slog"
	"net/mail"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem/logging"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// Options are what a service is made of. The first five are required.
type Options struct {
	Store    *store.Store
	Catalog  engine.Catalog
	Renderer *mailtemplates.Renderer
	Key      *pgp.PrivateKey
	// Address is the umpire's own.
	Address string

	// Host is told of faults by mail, if it is set.
	Host string
	// Organisers are the addresses that may create games.
	Organisers []string
	// RepliesPerDay bounds the mail to one address that letters can cause without
	// proving who wrote them. Zero means DefaultRepliesPerDay.
	RepliesPerDay int
	// AnyoneMayCreate lets any address create games, and not only the organisers.
	AnyoneMayCreate bool
	// InvitationsPerDay bounds the seats that one address may give to people. Zero
	// means DefaultInvitationsPerDay.
	InvitationsPerDay int
	// SendsPerMinute and SendsPerDay bound the mail that leaves in any minute, and
	// in any 24 hours. Zero means no bound.
	SendsPerMinute, SendsPerDay int
	// Format is the richest in which reports are sent. A player may choose a plainer one.
	Format mailtemplates.Format
	// Poll is the longest that the daemon waits between two readings of the mailbox.
	// A gap of ten minutes more is downtime, and is given back to the players.
	Poll time.Duration

	// Release names this program in ledgers, so that an audit can say which one
	// replays a game. It defaults to the version in the build's information.
	Release string

	// OnLetter is told what became of each mail, and OnMissed of each missed
	// deadline, once that is stored. Either may be nil.
	OnLetter func(Outcome)
	OnMissed func()

	// Now defaults to time.Now, NewSecret to dice.NewSecret, and Log to silence.
	Now       func() time.Time
	NewSecret func() dice.Secret
	Log       *slog.Logger
}

// Service referees the games in one store. It is safe for concurrent use.
type Service struct {
	opts Options
	// grammar reads a letter before its game is known.
	grammar *orders.Grammar
	shelf   shelf
	keys    pgp.Ring

	// receiving takes letters one at a time, so that what was read to verify a
	// signature still holds when the letter's transaction begins.
	receiving sync.Mutex
	// thawReasons are the host's for the retry that holds that lock, if one does.
	thawReasons []Reason
	// posted wakes Run's sender.
	posted chan struct{}

	// flushing guards pace and unrecorded.
	flushing sync.Mutex
	pace     pace
	// unrecorded are the reports that have gone, but that the store still holds.
	unrecorded []dispatch
	lead       atomic.Pointer[lead]
	// heard holds the addresses that have written since they refused a report.
	heard sync.Map
}

// New returns a service. It does nothing until it is called.
func New(opts Options) *Service {
	opts.RepliesPerDay = cmp.Or(opts.RepliesPerDay, DefaultRepliesPerDay)
	opts.InvitationsPerDay = cmp.Or(opts.InvitationsPerDay, DefaultInvitationsPerDay)
	opts.Log = logging.Discreet(cmp.Or(opts.Log, slog.New(slog.DiscardHandler)))
	if build, known := debug.ReadBuildInfo(); known {
		opts.Release = cmp.Or(opts.Release, build.Main.Version)
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if opts.OnLetter == nil {
		opts.OnLetter = func(Outcome) {}
	}
	if opts.OnMissed == nil {
		opts.OnMissed = func() {}
	}
	if opts.NewSecret == nil {
		opts.NewSecret = dice.NewSecret
	}
	return &Service{
		opts: opts, grammar: Grammar(opts.Catalog), shelf: shelf{catalog: opts.Catalog}, keys: pgp.NewRing(),
		posted: make(chan struct{}, 1), pace: pace{recipients: map[string]delay{}, stalled: map[string]stall{}},
	}
}

func (s *Service) isOrganiser(address string) bool {
	return slices.ContainsFunc(s.opts.Organisers, func(o string) bool { return strings.EqualFold(o, address) })
}

// IsAddress reports whether text is one bare mail address.
func IsAddress(text string) bool {
	const longest = 254 // RFC 5321 4.5.3.1.3
	parsed, err := mail.ParseAddress(text)
	return err == nil && parsed.Address == text && len(text) <= longest
}
