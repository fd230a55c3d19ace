package jsbridge

import (
	"footfall/core/value"
	"footfall/sensor"
)

// watch starts a watcher on the adapter that it is given, and returns the functions that drive it.
func watch(sc *scope, args arguments) (value.Encoder, error) {
	options, err := sensor.ReadOptions(args.at(1))
	if err != nil {
		return nil, err
	}
	options.NoTimers, options.Pathname = !args.at(0).Get("after").Given(), args.at(1).Get("pathname").Str()
	page := &adapter{sc, args.at(0).Retain()}
	w := sensor.New(page, page, options)
	sc.watcher = w

	command := func(run func(arg value.Value)) value.Value {
		return sc.export(func(_ *scope, args arguments) (value.Encoder, error) {
			run(args.at(0))
			return nil, nil
		}).value()
	}
	return value.Object(
		value.F("refresh", command(func(value.Value) { w.Refresh() })),
		value.F("detach", command(func(id value.Value) { w.Detach(int(id.Num())) })),
		value.F("navigated", command(func(pathname value.Value) { w.Navigated(pathname.Text()) })),
		value.F("fail", command(w.Fail)),
		value.F("stop", command(func(value.Value) { w.Stop() })),
		value.F("coverage", sc.export(func(*scope, arguments) (value.Encoder, error) { return w.Coverage() }).value()),
	), nil
}

func attach(sc *scope, args arguments) (value.Encoder, error) {
	control := args.at(0)
	cadence, err := sensor.ReadCadence(control.Get("cadence"))
	if err != nil {
		return nil, err
	}
	return value.Int(sc.watcher.Attach(sensor.Declaration{
		Target:  sensor.Target{Edge: control.Get("edge").Text(), Instance: control.Get("instance").GivenText()},
		Element: readElement(args.at(1)), Control: control.Original(), Cadence: cadence,
		HasValue: control.Get("value").IsFunction(), HasCommits: control.Get("commits").IsFunction(),
	})), nil
}

func gesture(sc *scope, args arguments) (value.Encoder, error) {
	get := args.at(0).Get
	g := sensor.Gesture{
		Moment: sensor.Moment(get("type").Str()), Key: get("key").Str(),
		Trusted: get("trusted").IsTrue(), Live: get("live").IsTrue(), Turn: int(get("turn").Num()),
	}
	for _, element := range get("path").Items() {
		g.Path = append(g.Path, readElement(element))
	}
	sc.watcher.Gesture(g)
	return nil, nil
}

func readElement(v value.Value) sensor.Element {
	text := func(key string) string { return word[string](v.Get(key)) }
	return sensor.Element{
		Tag: text("tag"), RoleAttribute: text("role"), Type: text("type"), Size: text("size"),
		AriaLabel: text("ariaLabel"), Title: text("title"), Caption: text("caption"), Text: text("text"),
		HasHref: v.Get("hasHref").IsTrue(), Multiple: v.Get("multiple").IsTrue(),
		LabelledBy: v.Get("labelledBy").Texts(), Labels: v.Get("labels").Texts(),
		Declaration: int(v.Get("declaration").Num()),
	}
}

// adapter is a watcher's page and session: an object of JavaScript functions, which answer at once.
type adapter struct {
	scope     *scope
	functions value.Value
}

func (a *adapter) call(name string, args ...value.Value) (value.Value, error) {
	return a.functions.Get(name).Call(args...)
}

// do calls a function whose failure has nowhere to go but a report.
func (a *adapter) do(function value.Value, args ...value.Value) value.Value {
	result, err := function.Call(args...)
	if err != nil {
		a.scope.watcher.Fail(value.FromError(err))
	}
	return result
}

func (a *adapter) Listen(moments []sensor.Moment) {
	a.do(a.functions.Get("listen"), value.Strings(moments))
}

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

func (a *adapter) undo(retained value.Value) {
	if retained.IsFunction() {
		a.do(retained)
	}
	retained.Release()
}

// Report ignores failure: the adapter deals with a throwing onReport itself.
func (a *adapter) Report(report sensor.Report) {
	_, _ = a.scope.send(a.functions.Get("report"), report)
}

func (a *adapter) Edges() ([]sensor.Edge, error) {
	rows, err := a.call("edges")
	if err == nil {
		rows, err = rows.Clone()
	}
	edges := make([]sensor.Edge, len(rows.Items()))
	for i, row := range rows.Items() {
		edges[i] = sensor.Edge{
			ID: row.Get("id").Text(), Gesture: row.Get("gesture").Str(), Actuation: row.Get("actuation").Str(),
			Role: row.Get("role").Str(), Name: row.Get("name").Str(), Instances: row.Get("instances").Texts(), OfferID: row.Get("offerId").Str(),
			TakesValue: row.Get("takesValue").IsTrue(), TakesNothing: row.Get("takesValue").IsFalse(),
		}
	}
	return edges, err
}

func (a *adapter) Record(row sensor.Row) (value.Value, error) {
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
	sensed := []value.Field{value.F("afterwards", value.Bool(row.Afterwards))}
	if row.VerifyWithinMs != nil {
		sensed = append(sensed, value.F("withinMs", value.Number(*row.VerifyWithinMs)))
	}
	return a.call("record", value.String(row.Edge), value.Object(options...), value.Object(sensed...))
}

func (a *adapter) RunsOnce(edge string) bool {
	return a.do(a.functions.Get("runsOnce"), value.String(edge)).IsTrue()
}

func (a *adapter) Witness(target sensor.Target) {
	args := []value.Value{value.String(target.Edge)}
	if target.Instance != nil {
		args = append(args, value.String(*target.Instance))
	}
	a.do(a.functions.Get("witness"), args...)
}

func (a *adapter) Sync(path string) error {
	_, err := a.call("sync", value.String(path))
	return err
}

func (a *adapter) ServeHolds(edge string, control value.Value) (release func()) {
	releaseHolds := a.do(a.functions.Get("serveHolds"), value.String(edge), control).Retain()
	return func() { a.undo(releaseHolds) }
}
