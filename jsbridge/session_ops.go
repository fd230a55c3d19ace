package jsbridge

import (
	"cmp"
	"math"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/tools/mapfile"
	"footfall/core/value"
	"footfall/core/world"
)

func createSession(sc *scope, args arguments) (value.Encoder, error) {
	g, err := graph.Load(args.at(0))
	if err != nil {
		return nil, err
	}
	options, warnings, err := session.ReadOptions(args.at(1), args.at(2))
	if err != nil {
		return nil, err
	}
	options.Payloads.Match = sc.match
	if closures := args.at(5); closures.Truthy() {
		mapfile.ApplyDefaults(&options, args.at(1), mapfile.ReadClosures(closures))
		warnings = mapfile.OptionWarnings(options.Faults)
	}
	options.Unwrap = sc.unwrapper(args.at(3))
	sc.readStorage(args.at(4), &options.Storage)
	sc.session, err = session.New(g, sc, options)
	if err != nil {
		return nil, err
	}
	sc.warnAll(warnings)
	return nil, nil
}

func position(sc *scope, _ arguments) (value.Encoder, error) {
	return &sc.session.World().Position, nil
}

func state(sc *scope, _ arguments) (value.Encoder, error) {
	return sc.session.World().State.Value(), nil
}

// source keeps a stray value recognisable, so that the session can warn of it.
func source(v value.Value) world.Principal {
	if v.IsNullish() || v.IsString() && v.Str() != "" {
		return world.Principal(v.Str())
	}
	return world.Principal(v.Literal())
}

// readFireOptions goes through the fields that are there, which is quicker than looking for each that might be.
func readFireOptions(given value.Value, options *session.FireOptions) {
	if given.Kind() == value.KindOpaque {
		given = given.Pick("source", "payload", "invoke", "instance", "askId", "offerId", "acknowledgementId", "expectedVersion")
	}
	for i, key := range given.Keys() {
		switch v := given.Items()[i]; key {
		case "source":
			options.Source = source(v)
		case "payload":
			options.Payload = v
		case "invoke":
			options.RecordOnly = v.IsFalse()
		case "instance":
			options.Instance = v.GivenText()
		case "askId":
			options.AskID = v.GivenText()
		case "acknowledgementId":
			options.AcknowledgementID = v.GivenText()
		case "offerId":
			options.OfferID = v.GivenText()
		case "expectedVersion":
			options.ExpectedVersion = expectedVersion(v)
		}
	}
}

// expectedVersion reads anything but a number as one that no version equals.
func expectedVersion(v value.Value) *float64 {
	switch {
	case v.Kind() == value.KindNumber:
		return new(v.Num())
	case v.Given():
		return new(math.NaN())
	}
	return nil
}

func fire(sc *scope, args arguments) (value.Encoder, error) {
	if args.at(1).Kind() == value.KindNull {
		return nil, value.TypeError(host.Prefix + `fire was given null as its options. Pass an object such as {source: "agent"}.`)
	}
	var options session.FireOptions
	readFireOptions(args.at(1), &options)
	if sensed := args.at(2); sensed.Given() {
		options.Sensed = &session.Sensing{
			Afterwards: sensed.Get("afterwards").IsTrue(), BeforeSession: sensed.Get("beforeSession").IsTrue(),
			AmongOthers: sensed.Get("amongOthers").IsTrue(),
			Partial:     sensed.Get("partial").IsTrue(), Turn: int(sensed.Get("turn").Num()), PageCheck: sc.pageCheck,
		}
		if within := sensed.Get("withinMs"); within.Given() {
			options.Sensed.WithinMs = new(within.Num())
		}
	}
	result := sc.session.Fire(args.text(0), options)
	if result.Refusal != nil {
		return result.Refusal, nil
	}
	// The reply is written before anything else can run, so one place to keep it is enough.
	sc.lastFire = acceptedFire{result, sc.bridge.live(result.Transition), sc.settlementPromise(result.Transition)}
	return &sc.lastFire, nil
}

type acceptedFire struct {
	session.FireResult
	transition  liveRecord
	whenSettled promise
}

func (f *acceptedFire) Encode(w value.Writer) {
	f.transition.payload = &f.Payload
	w.Row("ok transition version settlement effectStatus whenSettled")
	w.Bool(true)
	f.transition.Encode(w)
	w.Int(f.Version)
	w.String(f.Settlement())
	w.String(string(f.EffectStatus()))
	f.whenSettled.Encode(w)
	f.PutNotes(w)
	w.End()
}

func readStimulus(options value.Value) session.Stimulus {
	return session.Stimulus{Kind: word[world.Stimulus](options.Get("stimulus")), Principal: word[world.Principal](options.Get("principal"))}
}

func updateState(sc *scope, args arguments) (value.Encoder, error) {
	delta, options := args.at(0), args.at(1)
	if kind := delta.Kind(); kind != value.KindObject && kind != value.KindUnreadable {
		return nil, value.TypeError(host.Prefix + "updateState needs an object of the keys that changed, not " + delta.TypeName() + ".")
	}
	result := sc.session.UpdateState(delta, session.UpdateOptions{
		TransitionID: options.Get("transitionId").GivenText(), Stimulus: readStimulus(options),
	})
	if result.Refusal != nil {
		return result.Refusal, nil
	}
	transition := sc.bridge.live(result.Transition)
	return value.EncoderFunc(func(w value.Writer) {
		w.Row("ok attributed transition version")
		w.Bool(true)
		w.Bool(result.Attributed)
		transition.Encode(w)
		w.Int(result.Version)
		w.End()
	}), nil
}

func sync(sc *scope, args arguments) (value.Encoder, error) {
	result := sc.session.Sync(args.text(0), readStimulus(args.at(1)))
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("changed").Bool(result.Transition != nil)
		if result.Transition != nil {
			sc.bridge.live(result.Transition).Encode(w.Key("transition"))
		}
		w.Key("node").String(result.Node)
		w.Key("version").Int(result.Version)
		value.PutFlag(w, "offGraph", result.OffGraph)
		w.End()
	}), nil
}

func reject(sc *scope, args arguments) (value.Encoder, error) {
	r, err := sc.session.Reject(args.text(0), word[world.Outcome](args.at(1).Get("outcome")))
	if err != nil {
		return nil, err
	}
	return sc.bridge.live(r), nil
}

func whenSettled(sc *scope, args arguments) (value.Encoder, error) {
	r, err := sc.session.Fired(args.text(0))
	if err != nil {
		return nil, err
	}
	return sc.settlementPromise(r), nil
}

func settlementIfKnown(sc *scope, args arguments) (value.Encoder, error) {
	r, err := sc.session.Fired(args.text(0))
	if err != nil || !r.AtRest() {
		return nil, err
	}
	return r.Settlement(), nil
}

func awaitingSettlement(sc *scope, _ arguments) (value.Encoder, error) {
	return stringList(sc.session.AwaitingSettlement()), nil
}

func pending(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.session.Pending()), nil
}

func producedFor(sc *scope, args arguments) (value.Encoder, error) {
	return sc.record(args.text(0)).Produced, nil
}

// record returns a listed record, or for an unknown id an empty one.
func (sc *scope) record(id string) *world.Record {
	return cmp.Or(sc.session.World().Record(id), &world.Record{})
}
