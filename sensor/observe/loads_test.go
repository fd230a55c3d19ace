package observe_test

import (
	"maps"
	"testing"

	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

func TestAFireIsJudgedOnThePageThatAnswersIt(t *testing.T) {
	playAll(t, []scenario{
		{"a submit and a redirect", rowCheck + `goTo: list`, func(b *tab, save func(func())) {
			save(b.submit)
			b.after(5000, "pending")
			b.redirect("/list", row, 5000)
			b.after(50, "performed")
			b.wantSeen(`{requests: [{method: POST, path: /notes, status: 303}], address: /list}`)
		}},
		{"a draft that the submit cuts off", rowCheck + `goTo: list`, func(b *tab, save func(func())) {
			save(func() { b.submit(); b.post() })
			b.redirect("/list", row, 0)
			b.after(50, "performed")
		}},
		{"the connection is lost, and the person opens the same address", "", func(b *tab, save func(func())) {
			save(b.submit)
			b.wait(100)
			b.signal(protocol.Signal{Kind: protocol.Gone})
			b.wait(100)
			b.load("/notes", row, protocol.Document{Status: 200, StartedAt: b.Host.Time})
			b.after(50, "unobservable CUT_OFF")
		}},
		{"the form comes back with a 422", "", func(b *tab, save func(func())) {
			save(b.submit)
			b.load("/notes", form, protocol.Document{Status: 422})
			b.after(50, "refused SERVER_REJECTED")
		}},
		{"the form comes back with a 200", "", func(b *tab, save func(func())) {
			save(b.submit)
			b.load("/notes", form, protocol.Document{Status: 200})
			b.after(50, "unobservable NOT_SEEN")
		}},
		{"a form that was submitted before the gesture is not the one that came back", "", func(b *tab, save func(func())) {
			save(func() {
				b.signal(protocol.Signal{Kind: protocol.Loading, Method: "POST", Path: "/notes", Submission: protocol.Submission{Tick: 1, Form: "title"}})
			})
			b.load("/notes", form, protocol.Document{Status: 200})
			b.after(50, "performed")
		}},
		{"the form comes back with its error", rejection, func(b *tab, save func(func())) {
			save(b.submit)
			b.load("/notes", form+problem, protocol.Document{Status: 200})
			b.after(50, "refused APP_REJECTED")
		}},
		{"a 500", rowCheck, func(b *tab, save func(func())) {
			save(b.submit)
			b.load("/notes", row, protocol.Document{Status: 500})
			b.after(50, "unobservable SERVER_ERROR")
		}},
		{"a redirect to an error page", rowCheck, func(b *tab, save func(func())) {
			save(b.submit)
			b.load("/notes", row, protocol.Document{Status: 404, Redirected: true})
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"a redirect to signing in", `verifyPage: {target: {selector: #save}, is: absent}`, func(b *tab, save func(func())) {
			save(b.submit)
			b.redirect("/login", `<input type="password"/>`, 0)
			b.after(50, "unobservable SIGNED_OUT")
		}},
		{"a redirect to a public page, signed out", "", func(b *tab, save func(func())) {
			b.show(`<button>Sign out</button>`)
			save(b.submit)
			b.redirect("/list", `<button>Sign in</button>`, 0)
			b.after(50, "unobservable SIGNED_OUT")
		}},
		{"the same for a visitor who was never signed in", "", func(b *tab, save func(func())) {
			save(b.submit)
			b.redirect("/list", `<button>Sign in</button>`, 0)
			b.after(50, "performed")
		}},
		{"a 401", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(401)
			b.after(300, "refused SIGNED_OUT")
		}},
		{"the app reloads after its write", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.reload(form + row)
			b.after(50, "performed")
		}},
		{"it reloads on the status, and the body is never read", "", func(b *tab, save func(func())) {
			save(b.post)
			b.signal(protocol.Signal{Kind: protocol.Answered, ID: b.requests, Status: 200, Errors: protocol.Unread})
			b.reload(form)
			b.after(1100, "performed")
		}},
		{"the body comes just in time, with an error", "", func(b *tab, save func(func())) {
			save(b.post)
			b.signal(protocol.Signal{Kind: protocol.Answered, ID: b.requests, Status: 200, Errors: protocol.Unread})
			b.signal(protocol.Signal{Kind: protocol.Answered, ID: b.requests, Status: 200, Errors: protocol.OwnError})
			b.reload(form)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"an optimistic row is gone after that", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(row) })
			b.wait(100)
			b.reply(200)
			b.reload(form)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"a link beside a read", `goTo: list`, func(b *tab, save func(func())) {
			save(func() { b.send("GET /api/count"); b.followLink() })
			b.load("/list", row, protocol.Document{Status: 200})
			b.after(50, "performed")
		}},
		{"a link that leads elsewhere", `goTo: list`, func(b *tab, save func(func())) {
			save(b.followLink)
			b.redirect("/help", row, 0)
			b.after(1100, "refused ARRIVED_ELSEWHERE")
		}},
		{"a slow link", `goTo: list`, func(b *tab, save func(func())) {
			save(b.followLink)
			b.after(3100, "unobservable NO_ANSWER")
			b.load("/list", row, protocol.Document{Status: 200})
			b.after(50, "performed")
		}},
	})
}

// redirect shows the page at which a load ended. tookMs is how long ago that began.
func (b *tab) redirect(path, markup string, tookMs float64) {
	b.load(path, markup, protocol.Document{Status: 200, Redirected: true, StartedAt: b.Host.Time - tookMs})
}

func TestAnotherLoadIsNoAnswer(t *testing.T) {
	playAll(t, []scenario{
		{"a reload during a write", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.reload(form)
			b.after(50, "unobservable CUT_OFF")
		}},
		{"a reload during a submit", rowCheck, func(b *tab, save func(func())) {
			save(b.submit)
			b.reload(form + row)
			b.after(50, "unobservable CUT_OFF")
		}},
		{"Stop", "", func(b *tab, save func(func())) {
			save(b.submit)
			b.signal(protocol.Signal{Kind: protocol.Stayed})
			b.after(50, "unobservable CUT_OFF")
		}},
		{"the person chooses to stay", "", func(b *tab, save func(func())) {
			save(b.submit)
			b.signal(protocol.Signal{Kind: protocol.Stayed, Declined: true})
			b.after(300, "refused DIALOG_DISMISSED")
		}},
		{"a reload after a dead click", "", func(b *tab, save func(func())) {
			save(nothing)
			b.wait(500)
			b.reload(form)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"a reload after its verdict", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			b.after(1100, "refused VERIFY_FAILED")
			b.reload(form)
			b.after(2000, "refused VERIFY_FAILED")
		}},
		{"a reload after a submit that went through", rowCheck, func(b *tab, save func(func())) {
			save(b.submit)
			b.redirect("/notes", form+row, 0)
			b.after(50, "performed")
			b.reload(form)
			b.after(2000, "performed")
		}},
		{"a reload before the app could say no", rejection, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.load("/notes", form, protocol.Document{Status: 200, Revisit: true})
			b.after(1100, "unobservable NOT_SEEN")
		}},
	})
}

func TestAFireOutlivesItsSession(t *testing.T) {
	playAll(t, []scenario{
		{"its write is answered afterwards", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(row) })
			b.wait(100)
			b.restart()
			b.after(2000, "pending")
			b.reply(422)
			b.after(1100, "refused SERVER_REJECTED")
		}},
		{"it is corrected afterwards", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.after(1100, "unobservable NOT_SEEN")
			b.restart()
			b.show(row)
			b.after(50, "performed")
		}},
		{"the store missed its write", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			stored := maps.Clone(b.store.Items)
			b.post()
			b.store.Items = stored
			b.restart()
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"the store missed the write of an optimistic page", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			stored := maps.Clone(b.store.Items)
			b.post()
			b.show(row)
			b.store.Items = stored
			b.restart()
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"the store missed its submit", `verifyPage: {target: {selector: #save}, is: absent}`, func(b *tab, save func(func())) {
			save(nothing)
			stored := maps.Clone(b.store.Items)
			b.submit()
			b.wait(0)
			b.store.Items = stored
			b.load("/notes", ``, protocol.Document{Status: 500})
			b.after(1100, "unobservable NOT_SEEN")
		}},
	})
}

func TestAGoToWithNoBindingIsJudgedByWhereItEnds(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for path, want := range map[string]string{"/list": "performed", "/help": "refused ARRIVED_ELSEWHERE", "/login": "refused SIGNED_OUT"} {
			b := open(t, late, `goTo: list`)
			b.record(b.Fire("notes.save", session.FireOptions{Request: gate.Request{Source: world.Agent}}))
			b.wait(0)
			b.followLink()
			b.after(500, "pending")
			b.redirect(path, row, 500)
			b.after(1100, want)
		}
	})
}

func TestTheSessionIsOnThePageThatIsShowing(t *testing.T) {
	at := func(b *tab, want string) {
		b.t.Helper()
		if got := b.World().Node; got != want {
			b.t.Errorf("on %s, want %s", got, want)
		}
	}
	playAll(t, []scenario{
		{"a link that is stopped", `goTo: list`, func(b *tab, save func(func())) {
			save(b.followLink)
			b.signal(protocol.Signal{Kind: protocol.Stayed})
			b.after(1100, "unobservable NOT_SEEN")
			at(b, "notes")
		}},
		{"a link to a missing page", `goTo: list`, func(b *tab, save func(func())) {
			save(b.followLink)
			b.load("/list", row, protocol.Document{Status: 404})
			b.after(1100, "refused ARRIVED_ELSEWHERE")
			at(b, "/list")
		}},
		{"Back, and a submit that is turned down", rejection, func(b *tab, save func(func())) {
			save(b.submit)
			b.load("/notes", form, protocol.Document{Status: 200, Revisit: true})
			b.after(50, "unobservable CUT_OFF")
			second := b.press("save", b.submit)
			b.load("/notes", form+problem, protocol.Document{Status: 422})
			b.after(1100, "unobservable CUT_OFF")
			b.fired = second
			b.after(0, "refused APP_REJECTED")
		}},
	})
}
