package watch

import (
	"footfall/core/input/decode"
	"footfall/core/state/settle"
	"footfall/core/value"
)

// Cadence says when editing a value counts. The zero Cadence is once for each finished edit.
type Cadence struct {
	PerKeystroke bool
	// DebounceMs, if given, makes one row after that long without input.
	DebounceMs *float64
}

func (c Cadence) moment() Moment {
	if c.PerKeystroke || c.DebounceMs != nil {
		return Input
	}
	return Change
}

// Options sets a watcher up.
type Options struct {
	Cadence Cadence
	// NoTimers says that the page cannot run After, so nothing can be debounced.
	NoTimers bool
	// ReportedElsewhere lists the edges that the app records by itself.
	ReportedElsewhere []string
	// SkipVerify records gestures without asking their contracts.
	SkipVerify bool
	// VerifyWithinMs is how long a page gets to make a contract hold, unless the action says.
	VerifyWithinMs *float64
	// Pathname is the path of the address at the start.
	Pathname string
	// Own is the session, unless that is a stand-in.
	Own *Own
}

func (o *Options) withinMs(g *Gesture) *float64 {
	switch {
	case o.SkipVerify || !g.Live:
		return nil
	case o.VerifyWithinMs != nil:
		return o.VerifyWithinMs
	}
	return new(float64(settle.DefaultWithinMs))
}

const lenient = decode.Nullable | decode.Tolerated

var (
	withinKey  = decode.Row("verifyWithinMs", decode.Wait)
	cadenceKey = decode.Row("cadence", decode.Either(
		decode.Word("commit", "per-keystroke"),
		decode.Object(decode.WarnOfOthers, decode.Row("debounceMs", decode.Wait, decode.Required)),
	), decode.Nullable)
)

// OptionsShape describes a watcher's options. The page reads others from the same object.
var OptionsShape = decode.Object(decode.WarnOfLikely,
	withinKey,
	cadenceKey,
	decode.Row("reportedElsewhere", decode.Texts, lenient),
	decode.Safeguard("verify"),
	decode.Row("watchLocation", decode.Either(decode.Bool, decode.Word("routes")), lenient),
)

// ReadOptions reads a watcher's options as JavaScript gives them.
func ReadOptions(authored value.Value) (Options, error) {
	if _, err := OptionsShape.Options(authored); err != nil {
		return Options{}, err
	}
	get := authored.Get
	return Options{
		Cadence: cadenceOf(get("cadence")), ReportedElsewhere: get("reportedElsewhere").Texts(),
		SkipVerify: get("verify").IsFalse(), VerifyWithinMs: decode.GivenNumber(get("verifyWithinMs")),
	}, nil
}

// ReadWithinMs reads the option verifyWithinMs, or nil.
func ReadWithinMs(options value.Value) (*float64, error) {
	if _, err := decode.Object(decode.IgnoreOthers, withinKey).Options(options); err != nil {
		return nil, err
	}
	return decode.GivenNumber(options.Get("verifyWithinMs")), nil
}

// ReadCadence reads a cadence as JavaScript gives it. It is nil if none was given.
func ReadCadence(authored value.Value) (*Cadence, error) {
	_, err := decode.Object(decode.IgnoreOthers, cadenceKey).Options(value.Object(value.F("cadence", authored)))
	if err != nil || authored.IsNullish() {
		return nil, err
	}
	return new(cadenceOf(authored)), nil
}

func cadenceOf(authored value.Value) Cadence {
	return Cadence{PerKeystroke: authored.Is("per-keystroke"), DebounceMs: decode.GivenNumber(authored.Get("debounceMs"))}
}
