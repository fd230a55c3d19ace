package jsbridge

import (
	"footfall/core/graph"
	"footfall/core/value"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// adapter is a watcher's page and session: an object of JavaScript functions, which answer at once.
type adapter struct {
	scope     *scope
	functions value.Value
	watcher   *watch.Watcher
	// own is nil if the session is a stand-in.
	own *watch.Own
}

func (a *adapter) call(name string, args ...value.Value) (value.Value, error) {
	return a.functions.Get(name).Call(args...)
}

// do calls a function whose failure has nowhere to go but a report.
func (a *adapter) do(function value.Value, args ...value.Value) value.Value {
	result, err := function.Call(args...)
	if err != nil {
		a.watcher.Fail(value.FromError(err))
	}
	return result
}

func (a *adapter) Listen(moments []watch.Moment) {
	a.do(a.functions.Get("listen"), value.Strings(moments))
}

func (a *adapter) Prepare(plan *protocol.Plan) { a.do(a.functions.Get("prepare"), value.Of(plan)) }

func (a *adapter) Nudge() { a.do(a.functions.Get("nudge")) }

func (a *adapter) Commits(control value.Value, answer func(bool, error)) {
	commits, err := a.call("commits", control)
	answer(!commits.IsFalse(), err)
}

func (a *adapter) Read(control value.Value, answer func(value.Value, error)) {
	answer(a.call("read", control))
}

func (a *adapter) After(ms float64, task func()) (cancel func()) {
	var clearTimer value.Value
	due := a.scope.once(func(arguments) {
		clearTimer.Release()
		task()
	})
	clearTimer = a.do(a.functions.Get("after"), value.Number(ms), due.value()).Retain()
	return func() {
		a.scope.free(due)
		a.undo(clearTimer)
	}
}

func (a *adapter) AfterHandlers(task func()) {
	a.do(a.functions.Get("afterHandlers"), a.scope.once(func(arguments) { task() }).value())
}

func (a *adapter) undo(retained value.Value) {
	if retained.IsFunction() {
		a.do(retained)
	}
	retained.Release()
}

// Report ignores failure: the adapter deals with a throwing onReport itself.
func (a *adapter) Report(report watch.Report) {
	if listener := a.functions.Get("report"); listener.Given() {
		_, _ = a.scope.send(listener, report)
	}
}

func (a *adapter) Edges() ([]*watch.Edge, error) {
	if a.own != nil {
		return a.own.Edges()
	}
	rows, err := a.call("edges")
	if err == nil {
		rows, err = rows.Clone()
	}
	edges := make([]*watch.Edge, len(rows.Items()))
	for i, row := range rows.Items() {
		edges[i] = &watch.Edge{
			ID: row.Get("id").Text(), Control: graph.ReadControl(row.Get("binding")),
			TakesValue: row.Get("takesValue").IsTrue(), TakesNothing: row.Get("takesValue").IsFalse(),
		}
		if instances := row.Get("instances"); instances.IsArray() {
			edges[i].Instances = instances.Texts
		}
		if offer := row.Get("offerId"); offer.IsString() {
			edges[i].OfferID = offer.Str
		}
	}
	return edges, err
}

// Record goes through the session's public fire, which a stand-in has too. The page check cannot, so it waits in the scope.
func (a *adapter) Record(row watch.Row) (value.Value, error) {
	if a.own != nil && a.unobserved() {
		return a.own.Record(row)
	}
	options := []value.Field{value.F("source", value.String("user")), value.F("invoke", value.Bool(false))}
	if row.Instance != nil {
		options = append(options, value.F("instance", value.String(*row.Instance)))
	}
	if row.Payload.Given() {
		options = append(options, value.F("payload", row.Payload))
	}
	if row.OfferID != "" {
		options = append(options, value.F("offerId", value.String(row.OfferID)))
	}
	sensed := []value.Field{
		value.F("afterwards", value.Bool(row.Afterwards)), value.F("partial", value.Bool(row.Partial)), value.F("turn", value.Int(row.Turn)),
		value.F("beforeSession", value.Bool(row.BeforeSession)), value.F("amongOthers", value.Bool(row.AmongOthers)),
	}
	if row.WithinMs != nil {
		sensed = append(sensed, value.F("withinMs", value.Number(*row.WithinMs)))
	}
	a.scope.pageCheck = row.PageCheck
	defer func() { a.scope.pageCheck = nil }()
	return a.call("record", value.String(row.Edge), value.Object(options...), value.Object(sensed...))
}

// unobserved reports whether nothing in JavaScript would see a call of the session's fire, or its result.
func (a *adapter) unobserved() bool {
	answer, _ := a.call("unobserved")
	return answer.IsTrue()
}

// RunsOnce is never so of a stand-in, which has no receipts to keep.
func (a *adapter) RunsOnce(edge string) bool { return a.own != nil && a.own.RunsOnce(edge) }

func (a *adapter) Witness(target watch.Target) { a.own.Witness(target) }

func (a *adapter) Sync(path string) error {
	_, err := a.call("sync", value.String(path))
	return err
}

func (a *adapter) ServeHolds(edge string, control value.Value) (release func()) {
	releaseHolds := a.do(a.functions.Get("serveHolds"), value.String(edge), control).Retain()
	return func() { a.undo(releaseHolds) }
}
