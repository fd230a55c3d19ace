package journal_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"footfall/core/host"
	"footfall/core/internal/testvalue"
	"footfall/core/journal"
	"footfall/core/value"
)

func start() (*journal.Journal, *testvalue.Store, *host.Manual) {
	store, h := &testvalue.Store{}, &host.Manual{}
	return journal.New(store, h.Defer), store, h
}

func TestOneTurnIsOneBatchWithEachRowOnceAsItEnded(t *testing.T) {
	j, store, h := start()
	count := 1
	j.Put("state", "a", value.Int(1))
	j.Put("records", "a", value.EncoderFunc(func(w value.Writer) { w.Int(count) }))
	j.Put("state", "b", value.Int(1))
	j.Put("state", "a", value.Int(2))
	j.Delete("state", "b")
	count++
	if len(store.Batches) != 0 {
		t.Fatalf("saved in mid-turn: %v", store.Batches)
	}
	h.Drain()
	j.Put("state", "c", value.Int(3))
	h.Drain()

	want := [][]string{{"state/a 2", "records/a 2", "state/b undefined"}, {"state/c 3"}}
	if diff := cmp.Diff(want, store.Batches); diff != "" {
		t.Error(diff)
	}
}

func TestWorkWaitsForEveryEarlierChange(t *testing.T) {
	j, store, h := start()
	var ran []string
	j.Put("state", "a", value.Int(1))
	j.WhenSaved(func() { ran = append(ran, "first") })
	j.WhenSaved(func() { ran = append(ran, "second") })
	h.Drain()
	if ran != nil {
		t.Fatalf("%v ran before the acknowledgement", ran)
	}
	store.AcknowledgeAll()
	j.WhenSaved(func() { ran = append(ran, "with all saved") })
	if diff := cmp.Diff([]string{"first", "second", "with all saved"}, ran); diff != "" {
		t.Error(diff)
	}
	if len(store.Batches) != 1 {
		t.Errorf("one change was saved as %v", store.Batches)
	}
}

func TestAnEarlierAcknowledgementDoesNotCoverALaterBatch(t *testing.T) {
	j, store, h := start()
	for _, key := range []string{"a", "b"} {
		j.Put("state", key, value.Int(1))
		h.Drain()
	}
	ran := false
	store.Saved[0]()
	if j.WhenSaved(func() { ran = true }); ran {
		t.Fatal("ran with a batch unacknowledged")
	}
	if store.Saved[1](); !ran {
		t.Error("never ran")
	}
}

func TestARepeatedAcknowledgementCountsOnce(t *testing.T) {
	j, store, _ := start()
	runs := 0
	j.Put("state", "a", value.Int(1))
	j.WhenSaved(func() { runs++ })
	store.AcknowledgeAll()
	store.AcknowledgeAll()
	if runs != 1 {
		t.Errorf("ran %d times", runs)
	}
}

func TestWithoutAStoreNothingWaits(t *testing.T) {
	h, ran := &host.Manual{}, false
	j := journal.New(nil, h.Defer)
	j.Put("state", "a", value.Int(1))
	j.Delete("state", "a")
	j.WhenSaved(func() { ran = true })
	if !ran || !h.Idle() {
		t.Errorf("ran: %v, idle: %v", ran, h.Idle())
	}
}
