package drive_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"footfall/core/session"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
)

const flushMs = 100

// slowStore takes flushMs over each flush. Only what it has acknowledged outlives the page.
type slowStore struct {
	testvalue.Store
	after   func(ms float64, task func()) (stop func())
	durable map[string]string
	err     error
}

func (s *slowStore) Flush(done func(error)) {
	items, err := maps.Clone(s.Items), s.err
	s.after(flushMs, func() {
		if err == nil {
			s.durable = items
		}
		done(err)
	})
}

// storedRig has the action p.pay, whose button is "save", and a slow store.
type storedRig struct {
	*rig
	store      *slowStore
	definition string
}

func startStored(t *testing.T, late bool, contract, markup string) *storedRig {
	t.Helper()
	store := &slowStore{}
	definition := `{pages: {p: {actions: {` + bound("pay", clickSave, contract) + `}}, other: {}}}`
	app := testapp.StartStored(t, definition, `{}`, session.Storage{Store: store, Key: "k"})
	store.after = app.Host.After
	s := fakepage.Show(app, late, saveButton+markup)
	s.Host.Advance(10 * flushMs)
	return &storedRig{drivenSite(t, s), store, definition}
}

// onNextPage returns how a fire ends on another page, which finds the given items in the store.
func (r *storedRig) onNextPage(items map[string]string, fire *world.Record, markup string) string {
	storage := session.Storage{Store: &testvalue.Store{Items: maps.Clone(items)}, Key: "k"}
	next := fakepage.Show(testapp.StartStored(r.t, r.definition, `{node: other}`, storage), r.Late, markup)
	next.Host.Advance(5000)
	record := next.World().Record(fire.ID)
	if record.Outcome == world.Superseded {
		return "superseded"
	}
	return fakepage.Outcome(record)
}

func TestAClickThatLoadsTheNextPageIsJudgedThereHoweverSlowTheStore(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for contract, want := range map[string]string{
			"verifyPage: {target: {selector: #paid}}":              "performed",
			"verifyPage: {target: {selector: #paid}, count: more}": "performed",
			"": "unobservable",
		} {
			r := startStored(t, late, contract, "")
			var atClick map[string]string
			r.On["up save"] = func() { atClick = r.store.durable }
			fire := r.fire("p.pay", "")
			r.Host.Advance(10 * flushMs)
			if got := r.onNextPage(atClick, fire, `<p id="paid"/>`); got != want {
				t.Errorf("%q: got %s, want %s", contract, got, want)
			}
		}
	})
}

func TestAFireWhosePageGoesBeforeItsGestureIsNeverPerformed(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for contract, want := range map[string]string{
			"verifyPage: {target: {selector: #paid}}":               "unobservable CUT_OFF",
			"verifyPage: {target: {selector: #due}, is: absent}":    "unobservable",
			"verifyPage: {target: {selector: #due}, count: fewer}":  "unobservable",
			"verifyPage: {target: {selector: #due}, changed: true}": "unobservable",
			"verifyPage: {target: {selector: #logo}}":               "unobservable",
			"": "unobservable",
		} {
			r := startStored(t, late, contract, `<p id="due"/><p id="logo"/>`)
			fire := r.fire("p.pay", "")
			r.Host.Advance(1.5 * flushMs)
			if touched := r.Touches(); touched != "" {
				t.Fatalf("%q before the store had the fire as dispatched", touched)
			}
			if got := r.onNextPage(r.store.durable, fire, `<p id="logo"/>`); got != "superseded" {
				t.Errorf("%q, stored as untouched: got %s", contract, got)
			}
			if got := r.onNextPage(r.store.Items, fire, `<p id="logo"/>`); got != want {
				t.Errorf("%q, stored as dispatched: got %s, want %s", contract, got, want)
			}
		}
	})
}

func TestThePageIsLookedAtAgainAfterAWaitForTheStore(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := startStored(t, late, "", "")
		fire := r.fire("p.pay", "")
		r.Host.Advance(1.5 * flushMs)
		r.Get("save").Set("hidden", true)
		r.Host.Advance(5000)
		if touched, ended := r.Touches(), fakepage.Outcome(fire); touched != "" || !strings.HasPrefix(ended, "refused ELEMENT_") {
			t.Errorf("a button that was hidden meanwhile: touched %q, and %s", touched, ended)
		}

		r = startStored(t, late, "verifyPage: {target: {selector: #paid}, count: more}", "")
		var atClick map[string]string
		r.On["up save"] = func() { atClick = r.store.durable }
		r.inert = true
		fire = r.fire("p.pay", "")
		r.Host.Advance(1.5 * flushMs)
		r.Append("body", `<p id="paid"/>`)
		r.want(fire, "click save", "refused VERIFY_FAILED")
		if got := r.onNextPage(atClick, fire, `<p id="paid"/>`); got != "unobservable CUT_OFF" {
			t.Errorf("the next page took what came during the wait for the effect: %s", got)
		}
	})
}

func TestNothingIsTouchedWhileTheStoreIsLeftSayingThatNothingWas(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := startStored(t, late, "", "")
		fire := r.fire("p.pay", "")
		r.Host.Advance(0.5 * flushMs)
		r.store.err = errors.New("the disk is gone")
		r.want(fire, "", "refused STORAGE_FAILED")
		// The store knows nothing of the next fire, so it cannot mislead.
		r.want(r.fire("p.pay", ""), "click save", "performed")
	})
}

func TestAFireThatWaitedItsTurnIsNotTouchedOnceTheStoreFails(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := startStored(t, late, "", "")
		first, second := r.fire("p.pay", ""), r.fire("p.pay", "")
		r.Host.Advance(0.5 * flushMs)
		r.store.err = errors.New("the disk is gone")
		r.want(first, "", "refused STORAGE_FAILED")
		r.want(second, "", "refused STORAGE_FAILED")
	})
}
