package once

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/siphash"
	"footfall/core/host"
	"footfall/core/world"
)

const (
	// SharedForMs is how long other tabs know of a receipt.
	SharedForMs = 24 * 60 * 60 * 1000
	// MostShared is how many receipts the tabs may share.
	MostShared = 1000

	claimWithinMs = 10_000
	sharedFormat  = "1"
	// withdrawn replaces the text of a receipt, so that a slower copy of the store cannot bring it back.
	withdrawn = sharedFormat + " withdrawn"
	// anything stands in for a digest, and collides with all.
	anything = "*"
)

// Why a receipt cannot be shared.
var (
	ErrTaken      = errors.New("another tab has just done the same")
	ErrFull       = errors.New("too many receipts are shared")
	errUnreadable = errors.New("a shared receipt cannot be read")
	errNoAnswer   = errors.New("the shared store does not answer")
)

// SharedStore keeps texts by name for all the tabs of an origin.
type SharedStore interface {
	// Read may lag behind what another tab has just written, except inside Exclusively.
	Read() (map[string]string, error)
	// Write removes the name if the text is empty.
	Write(name, text string) error
	// Exclusively runs decide while no other tab does, and calls done once what it wrote is safe or has failed.
	Exclusively(decide func(), done func(error))
	Erase()
}

// Shared is a Book's link to other tabs. With no Store nothing is shared.
//
// Each receipt is an item of its own, which only its tab changes, so no tab writes over another's.
type Shared struct {
	Store SharedStore
	// Seed is random, and differs for each session.
	Seed string
	Host host.Host
}

// entry is a receipt as other tabs see it. Its digests are keyed by its name, so equal inputs do not look alike.
type entry struct {
	Done
	digests
}

type digests struct{ place, payload string }

// digest need not be long: two that are equal by chance only put a question to the person.
func digest(key, message string) string {
	spread := [2]uint64{siphash.Sum([2]uint64{0}, key), siphash.Sum([2]uint64{1}, key)}
	return strconv.FormatUint(siphash.Sum(spread, message), 36)
}

// digestsOf shortens a claim, so that a large input is read only once however many entries it is compared with.
func digestsOf(c Claim) digests {
	d := digests{digest(strconv.Quote(c.place.actionID)+strconv.FormatBool(c.place.hasInstance), c.place.instance), anything}
	if c.payload.Judgeable() && c.payload != anyPayload {
		d.payload = digest("", string(c.payload))
	}
	return d
}

func keyed(key, short string) string {
	if short == anything {
		return anything
	}
	return digest(key, short)
}

func (e *entry) collides(wanted digests) bool {
	return e.place == anything || e.place == keyed(e.Name, wanted.place) &&
		(e.payload == anything || wanted.payload == anything || e.payload == keyed(e.Name, wanted.payload))
}

func (e *entry) text() string {
	return strings.Join([]string{sharedFormat, e.place, e.payload, string(e.By), string(e.Status), e.Reason}, " ")
}

func entryOf(r *Receipt) *entry {
	d := digestsOf(r.claim)
	if r.secret {
		d.payload = anything
	}
	return &entry{r.done, digests{keyed(r.done.Name, d.place), keyed(r.done.Name, d.payload)}}
}

// name starts with the time, so that a receipt expires even if its text cannot be read.
func (s *Shared) name(at float64, order int) string {
	return strconv.FormatInt(int64(at), 10) + "." + digest(s.Seed, strconv.Itoa(order))
}

// entries returns the receipts that stand, and removes those that have expired.
func (s *Shared) entries() (standing []entry, err error) {
	if s.Store == nil {
		return nil, nil
	}
	items, err := s.Store.Read()
	now := s.Host.Now()
	for name, text := range items {
		written, _, _ := strings.Cut(name, ".")
		at, _ := strconv.ParseInt(written, 10, 64)
		switch parts := strings.Split(text, " "); {
		case now-float64(at) >= SharedForMs || text == withdrawn && len(items) > MostShared:
			_ = s.Store.Write(name, "") // What stays is passed over again next time.
		case text == withdrawn:
		case len(parts) != 6 || parts[0] != sharedFormat:
			err = errUnreadable
		default:
			done := Done{float64(at), world.Principal(parts[3]), world.EffectStatus(parts[4]), parts[5], name, true}
			standing = append(standing, entry{done, digests{parts[1], parts[2]}})
		}
	}
	return standing, err
}

// Prune removes the receipts that have expired.
func (s *Shared) Prune() { _, _ = s.entries() }

// add shares what has happened already. Past the limit, one receipt that collides with everything stands for the rest.
func (s *Shared) add(r *Receipt) {
	if s.Store == nil || s.Host.Now()-r.done.At >= SharedForMs {
		return
	}
	e := entryOf(r)
	standing, _ := s.entries()
	if len(standing) >= MostShared {
		e.Name, e.digests = e.Name+"+", digests{anything, anything}
		for _, other := range standing {
			if other.place == anything {
				_ = s.Store.Write(other.Name, "")
			}
		}
	}
	_ = s.Store.Write(e.Name, e.text()) // A store that fails here fails for an agent's fire too, and that is refused.
}

func (s *Shared) update(r *Receipt) {
	if s.Store != nil {
		s.replace(r.done.Name, entryOf(r).text())
	}
}

// replace leaves out a receipt that was never shared, or has been erased. If it fails, the older text still stops a repeat.
func (s *Shared) replace(name, text string) {
	if s.Store == nil {
		return
	}
	if items, _ := s.Store.Read(); items[name] != "" {
		_ = s.Store.Write(name, text)
	}
}

// Close shares nothing more. With erase it first removes the receipts of every tab.
func (s *Shared) Close(erase bool) {
	if erase && s.Store != nil {
		s.Store.Erase()
	}
	s.Store = nil
}

// Reserve shares the receipt of an agent's fire before anything is done. Of two tabs that reserve the same, one gets ErrTaken.
func (b *Book) Reserve(r *world.Record, answer func(error)) {
	receipt, store := b.open[r.Number], b.Shared.Store
	if store == nil || receipt == nil {
		answer(nil)
		return
	}
	var verdict error
	var cancel func()
	answered := false
	finish := func(err error) {
		if !answered {
			answered = true
			cancel()
			answer(err)
		}
	}
	cancel = b.Shared.Host.After(claimWithinMs, func() { finish(errNoAnswer) })
	store.Exclusively(func() {
		if !answered && b.Shared.Store != nil && b.open[r.Number] == receipt {
			verdict = b.reserve(receipt)
		}
	}, func(err error) {
		if verdict != nil {
			err = verdict
		}
		finish(err)
	})
}

func (b *Book) reserve(receipt *Receipt) error {
	entries, err := b.Shared.entries()
	if err != nil {
		return err
	}
	if b.hasRival(receipt, entries) {
		return ErrTaken
	}
	return b.Shared.Store.Write(receipt.done.Name, entryOf(receipt).text())
}

// hasRival reports whether another tab has done the same, other than the doing that a person allowed this one to repeat.
func (b *Book) hasRival(receipt *Receipt, entries []entry) bool {
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.Name == receipt.done.Name })
	rival, allowed := b.fromOtherTab(entries, receipt.claim), receipt.repeats
	return rival != nil && (allowed == nil || rival.Name != allowed.Name && rival.At >= allowed.At)
}

// DoneMeanwhile reports whether anyone, in any tab, has done what an open fire is to do since it was accepted.
func (b *Book) DoneMeanwhile(r *world.Record) bool {
	receipt := b.open[r.Number]
	if receipt == nil {
		return false
	}
	if latest := b.Latest(receipt.claim); latest != nil && latest.order > receipt.order {
		return true
	}
	entries, _ := b.Shared.entries() // The fire has been reserved, so what cannot be read now was no obstacle then.
	return b.hasRival(receipt, entries)
}
