package observe_test

import (
	"testing"

	"footfall/sensor/protocol"
)

func TestTheServersAnswerDecides(t *testing.T) {
	playAll(t, []scenario{
		{"a slow save", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.after(20_000, "pending")
			b.reply(201)
			b.show(row)
			b.after(50, "performed")
			b.wantSeen(`{requests: [{method: POST, path: /api/notes, status: 201}]}`)
		}},
		{"a save that shows nothing", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(204)
			b.after(300, "performed")
		}},
		{"an optimistic row and a 422", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(row) })
			b.after(2000, "pending")
			b.reply(422)
			b.show(problem)
			b.after(50, "refused SERVER_REJECTED")
			b.wantSeen(`{requests: [{method: POST, path: /api/notes, status: 422}], messages: [Taken]}`)
		}},
		{"a 500", rowCheck + rejection, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(500)
			b.show(problem)
			b.after(50, "unobservable SERVER_ERROR")
		}},
		{"no answer until much later", "", func(b *tab, save func(func())) {
			save(b.post)
			b.after(31_000, "unobservable NO_ANSWER")
			b.reply(200)
			b.after(300, "performed")
		}},
		{"a second attempt with a new token", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(401)
			b.answer(b.send("POST /token"), 200)
			b.post()
			b.reply(201)
			b.after(300, "performed")
		}},
		{"a new token that does not help", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(401)
			b.answer(b.send("POST /token"), 200)
			b.post()
			b.reply(422)
			b.after(1100, "refused SERVER_REJECTED")
		}},
		{"a second attempt after a 500", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(500)
			b.post()
			b.reply(409)
			b.after(1100, "unobservable SERVER_ERROR")
		}},
		{"one write of two", "", func(b *tab, save func(func())) {
			save(func() { b.post(); b.reply(200); b.send("PUT /api/tags") })
			b.reply(403)
			b.after(1100, "unobservable PARTLY_ACCEPTED")
		}},
		{"a 200 that says no, and a slow rollback", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(row) })
			b.signal(protocol.Signal{Kind: protocol.Answered, ID: b.requests, Status: 200, Errors: protocol.OwnError})
			b.after(200, "pending")
			b.hide("row")
			b.after(1000, "unobservable NOT_SEEN")
		}},
	})
}

func TestWhichRequestsAreTheFires(t *testing.T) {
	playAll(t, []scenario{
		{"one from before the gesture", rowCheck, func(b *tab, save func(func())) {
			b.post()
			save(func() { b.show(row) })
			b.reply(500)
			b.after(50, "performed")
			b.wantSeen(`{nothingSent: true}`)
		}},
		{"an ignored route and a beacon", rowCheck, func(b *tab, save func(func())) {
			save(func() {
				b.answer(b.send("POST /log/click"), 200)
				b.sendAs(protocol.Signal{Method: "POST", Path: "/hit", Via: protocol.Blind})
			})
			b.after(1100, "refused VERIFY_FAILED")
		}},
		{"blocked analytics", rowCheck, func(b *tab, save func(func())) {
			save(func() {
				b.sendAs(protocol.Signal{Method: "POST", Host: "stats.test", Path: "/hit"})
				b.reply(0)
				b.post()
			})
			b.reply(200)
			b.show(row)
			b.after(50, "performed")
		}},
		{"a GraphQL query", "", func(b *tab, save func(func())) {
			save(func() { b.sendAs(protocol.Signal{Method: "POST", Path: "/graphql", GraphQL: "query"}) })
			b.reply(200)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"a routine write", "", func(b *tab, save func(func())) {
			for range 3 {
				b.answer(b.send("POST /ping"), 200)
				b.wait(500)
			}
			save(nothing)
			b.answer(b.send("POST /ping"), 200)
			b.after(1100, "unobservable NOTHING_SEEN")
		}},
		{"a routine write beside a dismissed dialog", "", func(b *tab, save func(func())) {
			for range 3 {
				b.answer(b.send("POST /ping"), 200)
				b.wait(500)
			}
			save(func() { b.confirm(false); b.show(`<p>Kept</p>`) })
			b.answer(b.send("POST /ping"), 200)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"only the named write", `request: {method: PUT, path: /api/notes/:id}`, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(row) })
			b.reply(200)
			b.after(500, "pending")
			b.answer(b.send("PUT /api/notes/7"), 409)
			b.after(1100, "refused SERVER_REJECTED")
		}},
		{"a named write that comes late", `request: {method: GET, path: /delete}`, func(b *tab, save func(func())) {
			save(func() { b.show(row) })
			b.after(3000, "unobservable NOT_SEEN")
			b.answer(b.send("GET /delete"), 200)
			b.after(300, "performed")
		}},
		{"a socket whose answer shows late", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.sendAs(protocol.Signal{Path: "/live", Via: protocol.Socket}) })
			b.after(8000, "pending")
			b.show(row)
			b.after(50, "performed")
		}},
		{"a socket with no answer", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.sendAs(protocol.Signal{Path: "/live", Via: protocol.Socket}) })
			b.after(10_100, "unobservable NOT_SEEN")
		}},
	})
}

func TestLateEvidenceCorrectsAnOutcome(t *testing.T) {
	playAll(t, []scenario{
		{"a slow render", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.after(5000, "unobservable NOT_SEEN")
			b.show(row)
			b.after(50, "performed")
			if first := b.World().Record(b.fired).Settlement().Reason(); first != "NOT_SEEN" {
				b.t.Errorf("the settlement became %q", first)
			}
		}},
		{"not after a minute", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			b.after(62_000, "refused VERIFY_FAILED")
			b.show(row)
			b.after(2000, "refused VERIFY_FAILED")
		}},
		{"not after the next gesture", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			b.after(1100, "refused VERIFY_FAILED")
			b.press("other", func() { b.show(row) })
			b.after(2000, "refused VERIFY_FAILED")
		}},
		{"a write that was put off", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.show(row) })
			b.after(500, "performed")
			b.post()
			b.reply(500)
			b.after(1100, "unobservable SERVER_ERROR")
		}},
		{"an error that fades is no news", rejection, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.show(problem)
			b.after(4000, "refused APP_REJECTED")
			b.hide("problem")
			b.after(2000, "refused APP_REJECTED")
			b.reload(form)
			b.after(2000, "refused APP_REJECTED")
		}},
		{"a write after a refusal withdraws it", "", func(b *tab, save func(func())) {
			save(func() { b.Get("title").Attr["invalid"] = "Checking" })
			b.after(300, "refused FORM_INVALID")
			b.Get("title").Set("invalid", false)
			b.post()
			b.reply(200)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"a mark that fades is no news", "", func(b *tab, save func(func())) {
			save(func() { b.Get("title").Attr["invalid"] = "Short"; b.show(problem) })
			b.after(300, "refused FORM_INVALID")
			b.Get("title").Set("invalid", false)
			b.hide("problem")
			b.after(2000, "refused FORM_INVALID")
		}},
	})
}

func TestEvidenceIsNotGivenToTheWrongFire(t *testing.T) {
	playAll(t, []scenario{
		{"each has its own write", "", func(b *tab, save func(func())) {
			save(b.post)
			first := b.requests
			second := b.press("other", b.post)
			b.reply(422)
			b.answer(first, 200)
			b.after(1100, "performed")
			b.fired = second
			b.after(0, "refused SERVER_REJECTED")
		}},
		{"a write that could be that of either", "", func(b *tab, save func(func())) {
			save(nothing)
			second := b.press("other", nothing)
			b.post()
			b.reply(200)
			b.after(1100, "unobservable NOT_SEEN")
			b.fired = second
			b.after(0, "unobservable NOT_SEEN")
		}},
		{"a second try is no retry of the first", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(422)
			b.wait(100)
			second := b.press("save", nothing)
			b.post()
			b.reply(200)
			b.after(1100, "refused SERVER_REJECTED")
			b.fired = second
			b.after(0, "performed")
		}},
		{"a dead click, and then one that works", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			b.wait(100)
			second := b.press("save", func() { b.post(); b.show(row) })
			b.reply(200)
			b.after(1100, "unobservable NOT_SEEN")
			b.fired = second
			b.after(0, "performed")
		}},
	})
}
