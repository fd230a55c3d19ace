package drive_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"footfall/core/agent/port"
	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/state/settle"
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/drive"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

// In the shop, "order" takes a yes each time, and "book" is done once.
const (
	shopMap = `{pages: {p: {actions: {
		order: {does: Order, confirm: true, binding: {kind: element, locator: {selector: #order}, actuation: click,
			fields: {quantity: {selector: #quantity}, note: {selector: #note}}}},
		book: {does: Book, concurrency: {mode: once}, binding: {kind: element, locator: {selector: #book}, actuation: click}},
		help: {does: Help, binding: {kind: element, locator: {selector: #help}, actuation: click}}}}}}`
	shopPage = `<form><input id="quantity" name="quantity" value="1"/><input id="note" name="note"/><input id="street" name="street" value="Elm"/>
		<p id="total">Total $10</p><button id="order">Order</button></form><button id="book">Book</button><button id="help">Help</button>`
)

// shop is an origin: its server, what its tabs share, and the person, who remembers each card that they approved.
type shop struct {
	t        *testing.T
	random   *rand.Rand
	late     bool
	tabs     [2]*shopTab
	receipts map[string]string
	loads    int
	// bookings counts those that the server has taken.
	bookings int
	story    []string
	tally    map[string]int
}

func (s *shop) Read() (map[string]string, error) { return maps.Clone(s.receipts), nil }
func (s *shop) Erase()                           { clear(s.receipts) }

func (s *shop) Write(name, text string) error {
	if s.receipts[name] = text; text == "" {
		delete(s.receipts, name)
	}
	return nil
}

func (s *shop) Exclusively(decide func(), done func(error)) {
	decide()
	done(nil)
}

// yes is what a card said, and how many bookings there had been by then.
type yes struct {
	askID, says string
	bookings    int
}

// shopTab is one document, and the hand that the driver touches it with.
type shopTab struct {
	*fakepage.Site
	shop     *shop
	name     string
	store    *testvalue.Store
	port     *port.Port
	yeses    []yes
	keyAt    *float64
	requests int
	holding  bool
	// lastCall is what an agent repeats once it has been told to wait for a yes.
	lastCall string
}

func pick[T any](s *shop, among ...T) T { return among[s.random.IntN(len(among))] }

func (s *shop) load(at int, stored map[string]string, now float64) {
	s.loads++
	tab := &shopTab{shop: s, name: "tab " + strconv.Itoa(at), store: &testvalue.Store{Items: maps.Clone(stored)}, lastCall: `{action: book}`}
	app := testapp.Start(s.t, shopMap, `{}`)
	app.Host.Time = now
	g, _, err := graph.Compile(value.String("app"), app.Parse(shopMap))
	app.Must(err)
	options, _, err := session.ReadOptions(value.Object(), value.Undefined)
	app.Must(err)
	mapfile.ApplyDefaults(&options, value.Object(), nil)
	options.Storage = session.Storage{Store: tab.store, Key: "k", Shared: s, Seed: strconv.Itoa(s.loads)}
	app.Session, err = session.New(g, &app.Host, options)
	app.Must(err)
	dom := fakepage.Open(s.t, false, `{pages: {p: {}}}`, `{}`, ``).DOM
	dom.Load("/", shopPage, protocol.Document{ID: strconv.Itoa(s.loads), Path: "/", Status: 200, Revisit: true})
	tab.Site = fakepage.Attach(app, s.late, dom)
	drive.Start(tab.Session, &tab.Host, tab.Live, tab)
	tab.CatchUp()
	served, err := port.ReadOptions(value.Object(), world.Agent, "")
	app.Must(err)
	tab.port, s.tabs[at] = port.New(tab.Session, served), tab
}

func (tab *shopTab) tell(words ...any) {
	tab.shop.story = append(tab.shop.story, fmt.Sprint(tab.Host.Time, " ", tab.name, ": ", fmt.Sprintln(words...)))
}

func (tab *shopTab) Read(queries []protocol.Query, answer func(protocol.Snapshot, error)) {
	tab.DOM.Read(queries, answer)
}

func (tab *shopTab) Claim(_ drive.Claim, answer func(bool)) { answer(false) }

func (tab *shopTab) Person(answer func(protocol.Person)) {
	person := protocol.Person{Holding: tab.holding}
	if tab.keyAt != nil {
		person.SinceKeyMs = new(tab.Host.Time - *tab.keyAt)
	}
	answer(person)
}

// Touch is where the app reacts to the driver, and where each thing that it sends is checked.
func (tab *shopTab) Touch(t protocol.Touch, answer func(protocol.Touched, error)) {
	tab.On = map[string]func(){
		"up order": func() { tab.useYes(tab.form()); tab.send("order") },
		"up book": func() {
			if tab.shop.bookings > 0 {
				tab.useYes("book again")
			}
			tab.send("book")
		},
		"up help":       func() { tab.Append("body", "<hr/>") },
		"type quantity": tab.sometimesChange,
		"leave note":    tab.sometimesChange,
	}
	tab.DOM.Touch(t, answer)
}

func (tab *shopTab) form() string {
	held := func(id string) string { return tab.Get(id).Attr["value"] }
	return fmt.Sprint([]string{held("quantity"), held("note"), held("street"), strings.TrimPrefix(tab.Get("total").Text, "Total ")})
}

// useYes strikes off the yes that allows what is being sent.
func (tab *shopTab) useYes(sent string) {
	tab.tell("the driver sends", sent)
	at := slices.IndexFunc(tab.yeses, func(y yes) bool { return y.says == sent && (sent != "book again" || y.bookings == tab.shop.bookings) })
	if at < 0 {
		tab.shop.t.Fatalf("no yes allows %s, of %v\n%s", sent, tab.yeses, strings.Join(tab.shop.story, ""))
	}
	tab.yeses = slices.Delete(tab.yeses, at, at+1)
	tab.shop.tally[map[bool]string{true: "repeats", false: "orders"}[sent == "book again"]]++
}

// send posts to the server, which takes all that it does not answer with 422. Its answer may be late, or lost.
func (tab *shopTab) send(action string) {
	status := pick(tab.shop, 200, 200, 504, 422, 0)
	tab.tell(action, "gets", status)
	if action == "book" && status != 422 {
		tab.shop.bookings++
	}
	tab.requests++
	id := tab.requests
	tab.Observer.Hear(protocol.Signal{
		Kind: protocol.Sent, ID: id, Method: "POST", Path: "/" + action, Via: protocol.Script, InGesture: true, Tick: tab.NextTick(), At: tab.Host.Time,
	})
	if status != 0 {
		tab.Host.After(pick(tab.shop, 10.0, 3000), func() {
			tab.Observer.Hear(protocol.Signal{Kind: protocol.Answered, ID: id, Status: status, Tick: tab.NextTick(), At: tab.Host.Time})
		})
	}
}

func (tab *shopTab) sometimesChange() {
	if tab.shop.random.IntN(5) == 0 {
		tab.change()
	}
}

func (tab *shopTab) change() {
	switch id := pick(tab.shop, "total", "quantity", "street"); id {
	case "total":
		tab.Get(id).Text = pick(tab.shop, "Total $10", "Total $119")
	case "quantity":
		tab.Get(id).Attr["value"] = pick(tab.shop, "1", "5000")
	default:
		tab.Get(id).Attr["value"] = pick(tab.shop, "Elm", "Oak")
	}
	tab.tell("the form becomes", tab.form())
}

func (tab *shopTab) call(literal string) {
	tab.lastCall = literal
	args := tab.Parse(literal)
	tab.Live.ReadAhead(session.Intent{Action: "p." + args.Get("action").Str(), Payload: args.Get("input")}, func() {
		answer := value.Of(tab.port.Call("app.do_action", args))
		tab.tell(literal, "gives", answer.Get("judgment").Str(), answer.Get("reason").Str(), answer.Get("askId").Str())
	})
}

// answer has the person deal with a card, or with a yes that is still in view.
func (tab *shopTab) answer() {
	book := tab.Approvals()
	if len(book.InView()) == 0 {
		return
	}
	ask := pick(tab.shop, book.InView()...)
	says := cardSays(ask.ActionID, book.LastRow(ask.ID, approval.Asked).Receipts)
	switch {
	case !ask.Unanswered():
		if tab.shop.random.IntN(3) == 0 {
			book.Revoke(ask.ID, nil, testapp.Ada)
			tab.yeses = slices.DeleteFunc(tab.yeses, func(y yes) bool { return y.askID == ask.ID })
			tab.tell("withdraws", ask.ID)
		}
	case tab.shop.random.IntN(10) == 0:
		book.Decline(ask.ID, testapp.Ada)
		tab.tell("no to", ask.ID)
	default:
		book.Approve(ask.ID, testapp.Ada)
		tab.yeses = append(tab.yeses, yes{ask.ID, says, tab.shop.bookings})
		tab.tell("yes to", ask.ID, says)
	}
}

func cardSays(actionID string, receipts *approval.Receipts) string {
	if actionID == "p.book" && receipts.Repeat != nil {
		return "book again"
	}
	var shown []string
	for _, field := range receipts.InWords.Get("fields").Items() {
		shown = append(shown, field.Get("value").Text())
	}
	for _, sum := range receipts.InWords.Get("sums").Items() {
		shown = append(shown, sum.Get("amount").Str())
	}
	return fmt.Sprint(shown)
}

// press is the person's own click.
func (tab *shopTab) press(action string) {
	tab.tell("the person presses", action)
	tab.Observer.Hear(protocol.Signal{Kind: protocol.Acted, Tick: tab.NextTick(), At: tab.Host.Time})
	tab.Late = false
	check := tab.Live.NewMarkedCheck(tab.Surface().Actions.Get("p."+action), nil)
	tab.Late = tab.shop.late
	tab.Fire("p."+action, session.FireOptions{
		Request: gate.Request{Source: world.User, RecordOnly: true},
		Sensed:  &session.Sensing{WithinMs: new(float64(settle.DefaultWithinMs)), PageCheck: check},
	})
	if action == "book" {
		tab.send(action)
	}
}

func (s *shop) step() {
	at := pick(s, 0, 0, 0, 1)
	tab := s.tabs[at]
	switch n := s.random.IntN(100); {
	case n < 12:
		tab.call(pick(s, `{action: order, input: {quantity: '2', note: a}}`, `{action: order, input: {quantity: '20', note: b}}`, `{action: order}`))
	case n < 22:
		tab.call(pick(s, `{action: book}`, `{action: book}`, `{action: help}`))
	case n < 45:
		tab.call(strings.Replace(strings.Replace(tab.lastCall, "confirm: true, ", "", 1), "{", "{confirm: true, ", 1))
	case n < 68:
		tab.answer()
	case n < 74:
		tab.change()
	case n < 79:
		tab.keyAt = new(tab.Host.Time)
		tab.Get("street").Attr["value"] = pick(s, "Elm", "Oak")
		tab.tell("the person types", tab.form())
	case n < 81:
		tab.holding = !tab.holding
		tab.tell("holding", tab.holding)
	case n < 87:
		tab.press(pick(s, "help", "help", "book"))
	case n < 90:
		tab.Host.Drain()
		tab.tell("loads")
		s.load(at, pick(s, tab.store.Items, tab.store.Items, nil), tab.Host.Time)
	case n < 94:
		// The call waits for a person who is typing, and who then acts in either tab.
		tab.keyAt = new(tab.Host.Time)
		tab.call(tab.lastCall)
		s.wait(100)
		pick(s, s.tabs[:]...).press("book")
	default:
		tab.call(tab.lastCall)
	}
	s.wait(pick(s, 0.0, 0, 50, 500, 6000))
}

// wait keeps the tabs' clocks together, so that what they do is in order.
func (s *shop) wait(ms float64) {
	for range 10 {
		s.tabs[0].Host.Advance(ms / 10)
		s.tabs[1].Host.Advance(ms / 10)
	}
}

func TestWhatIsSentIsOnACardAndOnceTakesANewYes(t *testing.T) {
	tally := map[string]int{}
	for seed := range uint64(120) {
		t.Run("seed "+strconv.Itoa(int(seed)), func(t *testing.T) {
			s := &shop{t: t, random: rand.New(rand.NewPCG(seed, 0)), late: seed%2 == 1, receipts: map[string]string{}, tally: tally}
			s.load(0, nil, 1000)
			s.load(1, nil, 1000)
			for range 60 {
				s.step()
			}
			s.wait(20_000)
		})
	}
	t.Log(tally)
	if !t.Failed() && (tally["orders"] < 20 || tally["repeats"] < 20) {
		t.Errorf("too little was sent for the runs to show anything: %v", tally)
	}
}

func TestAYesOutlastsAFireThatGaveWayBeforeItsFirstTouch(t *testing.T) {
	s := &shop{t: t, random: rand.New(rand.NewPCG(0, 0)), receipts: map[string]string{}, tally: map[string]int{}}
	s.load(0, nil, 1000)
	tab := s.tabs[0]
	order := func() {
		tab.call(`{action: order, confirm: true}`)
		tab.Host.Advance(10_000)
	}
	order()
	tab.Approvals().Approve(tab.Approvals().InView()[0].ID, testapp.Ada)
	tab.yeses, tab.holding = []yes{{says: tab.form()}}, true
	order()
	if kept := tab.Approvals().InView(); len(kept) != 1 || kept[0].Unanswered() || tab.Touches() != "" {
		t.Fatalf("the yes is not in view: %v", s.story)
	}
	tab.holding = false
	order()
	order()
	if s.tally["orders"] != 1 {
		t.Errorf("%d orders: %v", s.tally["orders"], s.story)
	}
}
