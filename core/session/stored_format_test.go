package session_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/policy/offer"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
)

// The files of a format that has been released are never written again, since tabs and apps still hold such text.
var writeFixtures = flag.Bool("write-fixtures", false, "write the fixtures of the current storage format")

const (
	snapshotFixture = "testdata/format1/snapshot.json"
	storeFixture    = "testdata/format1/store.json"
)

// liveFully leaves a row in every book.
func (a *loadedApp) liveFully() {
	a.register()
	a.CommitJourney("buy", world.Agent, nil)
	a.LeaveJourney("")
	a.CommitJourney("buy", world.Agent, nil)
	a.UpdateState(testvalue.Parse(`{a: 1, list: [1], odd: [Date(5), Map(k, Set(7n)), NaN, undefined]}`), session.UpdateOptions{})
	a.Available()
	a.Offers().Acknowledge(offer.Acknowledgement{ActionID: "p.save", Principal: world.Agent, Keys: []string{"a"}})
	pay := request{actionID: "p.pay", payload: testvalue.Parse(`{n: 1}`)}
	yes := a.ask(pay)
	a.Approvals().Approve(yes, byAnn)
	a.ending = produced
	a.fire(pay, world.Agent, &yes)
	a.host.Drain()
	a.Approvals().Decline(a.ask(request{actionID: "p.wipe"}), byAnn)
	a.ending = testvalue.Parse(`{ok: false, reason: busy}`)
	a.fire(request{actionID: "p.book"}, world.Agent, nil)
	a.host.Drain()
	a.ending = value.Undefined
	a.fire(request{actionID: "p.save", payload: testvalue.Parse(`{card: SECRET1}`)}, world.Agent, nil)
	a.fire(pay, world.Agent, nil)
	a.Sync("elsewhere", session.Stimulus{})
	a.Sync("p", session.Stimulus{})
}

func storedItems() (items map[string]string) {
	err := json.Unmarshal(orPanic(os.ReadFile(storeFixture)), &items)
	return orPanic(items, err)
}

func TestTheFirstFormatStillOpensWhole(t *testing.T) {
	lived, store := newLoadedApp(0), &testvalue.Store{}
	if err := lived.open(session.Storage{Store: store, Key: "k"}); err != nil {
		t.Fatal(err)
	}
	lived.liveFully()
	lived.leave()
	if *writeFixtures {
		orPanic(0, os.WriteFile(snapshotFixture, []byte(lived.Snapshot()+"\n"), 0o600))
		orPanic(0, os.WriteFile(storeFixture, append(orPanic(json.MarshalIndent(store.Items, "", "  ")), '\n'), 0o600))
	}
	snapshot := string(orPanic(os.ReadFile(snapshotFixture)))
	if strings.Contains(snapshot, `":[],`) {
		t.Errorf("a book of the fixture is empty:\n%s", snapshot)
	}
	lived.takeAnswers()
	lived.Forget()
	use := func(a *loadedApp) []string {
		a.readAll()
		a.liveFully()
		a.readAll()
		return a.takeAnswers()
	}
	now, want := lived.host.Time, use(lived)
	for name, storage := range map[string]session.Storage{
		"snapshot": {Resume: &snapshot},
		"store":    {Store: &testvalue.Store{Items: storedItems()}, Key: "k"},
	} {
		a := newLoadedApp(0)
		a.host.Time, a.options.State = now, lived.options.State
		if err := a.open(storage); err != nil || len(a.host.Warnings) > 0 {
			t.Fatalf("%s: %v, warnings %v", name, err, a.host.Warnings)
		}
		if diff := cmp.Diff(want, use(a)); diff != "" {
			t.Errorf("%s (-lived +opened):\n%s", name, diff)
		}
	}
}

// survive uses a session in every way, and wants what it then stores to open again.
func survive(t *testing.T, a *loadedApp) {
	t.Helper()
	a.readAll()
	a.host.Advance(5000)
	a.liveFully()
	a.leave()
	a.readAll()
	if err := a.open(session.Storage{Resume: new(a.Snapshot())}); err != nil {
		t.Fatal(err)
	}
}

func FuzzResume(f *testing.F) {
	snapshot := string(orPanic(os.ReadFile(snapshotFixture)))
	for _, seed := range []string{snapshot, snapshot[:len(snapshot)/2], `{"format":2}`, `[]`} {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(2))
	}
	f.Fuzz(func(t *testing.T, snapshot string, rows uint8) {
		a := newLoadedApp(int(rows))
		if err := a.open(session.Storage{Resume: &snapshot}); err != nil {
			testvalue.WantMention(t, "the error", err.Error(), "cannot be resumed")
		} else {
			survive(t, a)
		}
	})
}

func FuzzLoadFromStore(f *testing.F) {
	items := storedItems()
	keys := slices.Sorted(maps.Keys(items))
	for at, key := range keys {
		f.Add(uint8(at), items[key])
		f.Add(uint8(at), items[key][:len(items[key])/2])
	}
	f.Fuzz(func(t *testing.T, at uint8, text string) {
		a, store := newLoadedApp(0), &testvalue.Store{Items: maps.Clone(items)}
		store.Items[keys[int(at)%len(keys)]] = text
		if err := a.open(session.Storage{Store: store, Key: "k"}); err != nil {
			t.Fatal(err)
		}
		survive(t, a)
	})
}
