package journal_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

func TestBooksComeBackFromASnapshotAndFromAStore(t *testing.T) {
	d, store := filled(40)
	for range 20 {
		d.history.dropOldest()
	}
	d.host.Drain()
	resumed, loaded := open(nil, 0), open(store, 0)
	if err := resumed.Resume(d.Snapshot()); err != nil {
		t.Fatal(err)
	}
	for _, other := range []*diary{resumed, loaded} {
		if other.Snapshot() != d.Snapshot() || other.history.Dropped() != 20 || other.counter != 40 || other.receipts.Len() != 1 {
			t.Errorf("got %s\nwant %s", other.Snapshot(), d.Snapshot())
		}
	}
	if _, kept := store.Items["k#0.history.0"]; kept || !loaded.resumed || d.resumed {
		t.Errorf("the emptied page is kept: %v; resumed: %v and %v", kept, d.resumed, loaded.resumed)
	}
}

func TestASnapshotThatCannotBeReadNamesTheCause(t *testing.T) {
	d, _ := filled(2)
	good := d.Snapshot()
	for _, c := range []struct{ from, to, cause string }{
		{`"format":1`, `"format":2`, "newer version"},
		{`"format":1`, `"format":0`, "no format 0"},
		{`"format":1`, `"format":1 1`, `the end of "format"`},
		{`"format":1,`, ``, `no "format"`},
		{`"facts"`, `"fads"`, `no "facts"`},
		{`[1,["entry`, `[0,["entry`, "out of order"},
		{`"facts":[`, `"facts":[0,`, "row is missing"},
	} {
		if err := open(nil, 0).Resume(strings.Replace(good, c.from, c.to, 1)); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("with %s: got %v, want %s", c.to, err, c.cause)
		}
	}
	for length := range len(good) {
		if err := open(nil, 0).Resume(good[:length]); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("cut to %d bytes: got %v", length, err)
		}
	}
}

func TestReceiptsAreWrittenFirstAndOnlyChangedPagesAfter(t *testing.T) {
	d, store := filled(100)
	store.Written = nil
	d.receipts.add(value.Null)
	d.write(1)
	if want := []string{"k#receipts#0.receipts.0", "k#receipts", "k#0.history.6", "k"}; !slices.Equal(store.Written, want) {
		t.Errorf("wrote %v, want %v", store.Written, want)
	}
}

func TestWhatCannotBeLoadedIsSetAsideIntact(t *testing.T) {
	for _, c := range []struct{ key, from, to, cause string }{
		{"k", `"format":1`, `"format":9`, "newer version"},
		{"k", `}`, ``, "truncated"},
		{"k", `"history":[0,3]`, `"history":[3,0]`, "list of pages"},
		{"k", `"facts":[0,1]`, `"facts":[0,2]`, "is missing"},
		{"k#0.history.1", `]]]`, `]]`, "k#0.history.1"},
	} {
		_, store := filled(40)
		store.Items[c.key] = strings.Replace(store.Items[c.key], c.from, c.to, 1)
		before := maps.Clone(store.Items)
		d := open(store, 0)
		d.wantWarned(t, c.cause, "k#0.set-aside")
		if d.resumed || d.history.Len() != 0 || d.receipts.Len() != 1 {
			t.Errorf("%s: started with %s", c.cause, d.Snapshot())
		}
		d.write(40)
		before["k#0.set-aside"], before["k"] = before["k"], store.Items["k"]
		for key, text := range before {
			if store.Items[key] != text {
				t.Errorf("%s: %s has changed", c.cause, key)
			}
		}
		if again := open(store, 0); again.history.Len() != 40 || len(again.host.Warnings) > 0 {
			t.Errorf("%s: the next load finds %d rows, and warns %v", c.cause, again.history.Len(), again.host.Warnings)
		}
	}
}

func TestWithNoRoomToSetItAsideUnreadableTextStays(t *testing.T) {
	store := &testvalue.Store{Items: map[string]string{"k": "garbage"}, Quota: 10}
	d := open(store, 0)
	d.write(1)
	if store.Text() != "k garbage" {
		t.Errorf("the store has %s", store.Text())
	}
	d.wantWarned(t, "stays where it is")
}

func TestUnreadableReceiptsRefuseUntilTheyAreErased(t *testing.T) {
	_, store := filled(1)
	store.Items["k#receipts"] = "garbage"
	d := open(store, 0)
	d.receipts.add(value.Null)
	d.wantWarned(t, "RECEIPT_UNAVAILABLE")
	if !d.resumed || d.HasRoomForReceipt(1) || d.saveIsSafe() || store.Items["k#receipts"] != "garbage" {
		t.Errorf("the store has %s", store.Text())
	}
	d.Close(true)
	if !open(store, 0).HasRoomForReceipt(1) {
		t.Error("receipts are refused after erasing")
	}
}

func TestOldHistoryGivesWayToAllElse(t *testing.T) {
	for name, c := range map[string]struct{ quota, room int }{"quota": {quota: 4000}, "room": {room: 4000}} {
		store := &testvalue.Store{Quota: c.quota}
		d := open(store, c.room)
		d.facts.add(value.String("fact"))
		d.write(1000)
		d.wantWarned(t, "oldest history")
		if !d.HasRoomForReceipt(500) || store.Size() > 4200 || d.history.Len() != 1000 || len(d.host.Warnings) != 1 {
			t.Errorf("%s: %d bytes are stored, with the warnings %v", name, store.Size(), d.host.Warnings)
		}
		if again := open(store, 0); again.history.Next() != 1000 || again.history.Len() < 16 || again.facts.Len() != 1 {
			t.Errorf("%s: loaded %s", name, again.Snapshot())
		}
	}
}

func TestHistoryThatNeverFitsDoesNotKeepTheRestOut(t *testing.T) {
	store := &testvalue.Store{Quota: 300}
	d := open(store, 0)
	d.history.add(value.String(strings.Repeat("x", 400)))
	d.facts.add(value.String("fact"))
	d.host.Drain()
	if again := open(store, 0); again.facts.Len() != 1 || again.history.Next() != 1 {
		t.Errorf("loaded %s", again.Snapshot())
	}
}

func TestALargeValueIsLeftOutAndItsRowKept(t *testing.T) {
	for _, c := range []struct{ quota, size int }{{0, 2 << 20}, {5000, 6000}} {
		store := &testvalue.Store{Quota: c.quota}
		d := open(store, 0)
		d.history.add(value.String(strings.Repeat("x", c.size)))
		d.write(1)
		d.wantWarned(t, "too large")
		testvalue.Want(t, "history", value.Array(open(store, 0).history.Rows()...), `[undefined, 'entry 1']`)
	}
}

func TestABlockedStoreIsWrittenOnceItOpens(t *testing.T) {
	store := &testvalue.Store{Blocked: true}
	d := open(store, 0)
	d.receipts.add(value.Null)
	for range 200 {
		d.write(2)
		d.history.dropOldest()
	}
	d.wantWarned(t, "blocked", "SecurityError")
	if d.HasRoomForReceipt(0) || d.saveIsSafe() || len(d.host.Warnings) != 1 {
		t.Errorf("a receipt counts as safe, with the warnings %v", d.host.Warnings)
	}
	store.Blocked = false
	d.write(1)
	if open(store, 0).Snapshot() != d.Snapshot() {
		t.Errorf("the store has %s", store.Text())
	}
}

func TestAnEmptiedStoreIsFilledAgain(t *testing.T) {
	d, store := filled(40)
	clear(store.Items)
	d.write(1)
	if open(store, 0).Snapshot() != d.Snapshot() {
		t.Errorf("the store has %s", store.Text())
	}
}

func TestAnotherSessionsWorkIsNeverOverwritten(t *testing.T) {
	first, store := filled(1)
	if first.Behind() {
		t.Error("the only writer is behind")
	}
	open(store, 0).write(2)
	theirs := store.Text()
	first.write(1)
	first.wantWarned(t, "another session")
	if store.Text() != theirs || first.HasRoomForReceipt(0) || !first.Behind() {
		t.Errorf("the store has %s", store.Text())
	}
	first.Load()
	if first.Behind() || first.counter != 3 {
		t.Errorf("caught up to %s", first.Snapshot())
	}
}

func TestWorkWaitsForTheAcknowledgementAndHearsOfFailure(t *testing.T) {
	for _, failure := range []error{nil, testvalue.ErrFull} {
		store := &testvalue.Store{Late: true}
		d := open(store, 0)
		d.TouchCounters()
		var heard []bool
		for range 2 {
			d.WhenSaved(func(safe bool) { heard = append(heard, safe) })
		}
		early := len(heard)
		store.Flushes[0](failure)
		store.Flushes[0](failure)
		if early != 0 || !slices.Equal(heard, []bool{failure == nil, failure == nil}) {
			t.Errorf("with %v: heard %v, %d of them early", failure, heard, early)
		}
	}
}

func TestCloseSavesOrErasesAndThenStoresNothing(t *testing.T) {
	for erase, rows := range map[bool]int{false: 3, true: 0} {
		d, store := filled(2)
		d.history.add(value.Null)
		d.Close(erase)
		d.write(1)
		if open(store, 0).history.Len() != rows || erase != (len(store.Items) == 0) || !d.saveIsSafe() {
			t.Errorf("with erase=%v the store has %s", erase, store.Text())
		}
	}
}
