package lesson_test

import (
	"errors"
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/lesson"
)

// tab is a store with room for some keys, a clock, and the last orders that its page got.
type tab struct {
	kept   map[string]value.Value
	room   int
	now    float64
	orders value.Value
}

func newTab(room int) *tab { return &tab{kept: map[string]value.Value{}, room: room, now: 1} }

func (t *tab) Read(key string) value.Value { return t.kept[key] }

func (t *tab) Write(key string, data value.Value) error {
	switch {
	case data.IsNullish():
		delete(t.kept, key)
	case !t.kept[key].Given() && len(t.kept) >= t.room:
		return errors.New("no room")
	default:
		t.kept[key] = data
	}
	return nil
}

func (t *tab) load() *lesson.Book {
	t.orders = value.Undefined
	return lesson.Open(t, func() float64 { return t.now }, func(orders value.Value) { t.orders = orders }, func() {})
}

func kinds(b *lesson.Book) string {
	var all []string
	for _, kept := range b.All().Items() {
		all = append(all, kept.Get("kind").Str())
	}
	return strings.Join(all, " ")
}

var (
	gesture = testvalue.Parse(`{kind: gesture, fields: [{edited: true, value: Emma}]}`)
	view    = testvalue.Parse(`{kind: view}`)
	sent    = testvalue.Parse(`{kind: sent}`)
)

func TestAVisitorsPageIsToldNothingAndNothingIsStored(t *testing.T) {
	tab := newTab(9)
	b := tab.load()
	b.Driving("")
	b.Hear(sent)
	b.Hear(testvalue.Parse(`{kind: acted}`))
	if tab.orders.Given() || len(tab.kept) > 0 {
		t.Errorf("orders %s, stored %v", tab.orders.Literal(), tab.kept)
	}
}

func TestAUsesOutcomeIsFollowedAcrossALoadUntilThePersonActs(t *testing.T) {
	tab := newTab(9)
	b := tab.load()
	b.Driving("use:save")
	b.Add(gesture)
	b.Hear(sent)

	b = tab.load()
	if sought := tab.orders.Get("sought").Texts(); len(sought) != 1 || tab.orders.Get("person").IsTrue() {
		t.Errorf("orders %s", tab.orders.Literal())
	}
	b.Add(view)
	b.Hear(testvalue.Parse(`{kind: acted}`))
	b.Hear(sent)
	b.Add(view)
	if got := kinds(b); got != "gesture sent view break" {
		t.Error(got)
	}
}

func TestAFullStoreStopsTeachingUntilItIsDiscarded(t *testing.T) {
	tab := newTab(2)
	b := tab.load()
	b.Teach(true, false)
	b.Add(view)
	b.Add(gesture)
	b = tab.load()
	if !b.Full || b.Recording || kinds(b) != "view" {
		t.Errorf("%s with %s", value.Of(b).Literal(), kinds(b))
	}
	b.Discard()
	if b.Full || len(tab.kept) > 0 {
		t.Errorf("%v is left", tab.kept)
	}
}

func TestLessonsLeaveRoomInTheStoreAcrossLoads(t *testing.T) {
	tab := newTab(99)
	tab.load().Teach(true, false)
	long := value.Object(value.F("kind", value.String("view")), value.F("path", value.String(strings.Repeat("a", 600_000))))
	for range 3 {
		tab.load().Add(long)
	}
	if b := tab.load(); !b.Full || kinds(b) != "view view" {
		t.Errorf("%s with %s", value.Of(b).Literal(), kinds(b))
	}
}
