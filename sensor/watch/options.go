package watch

import (
	"footfall/core/graph"
	"footfall/core/host"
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

func (o *Options) patience(g *Gesture) *float64 {
	switch {
	case o.SkipVerify || !g.Live:
		return nil
	case o.VerifyWithinMs != nil:
		return o.VerifyWithinMs
	}
	return new(float64(settle.DefaultWithinMs))
}

// ReadOptions reads a watcher's options as JavaScript gives them.
func ReadOptions(authored value.Value) (options Options, err error) {
	options.ReportedElsewhere, options.SkipVerify = authored.Get("reportedElsewhere").Texts(), authored.Get("verify").IsFalse()
	if options.VerifyWithinMs, err = ReadWithinMs(authored); err != nil {
		return options, err
	}
	cadence, err := ReadCadence(authored.Get("cadence"))
	if cadence != nil {
		options.Cadence = *cadence
	}
	return options, err
}

// ReadWithinMs reads the option verifyWithinMs, or nil.
func ReadWithinMs(options value.Value) (*float64, error) {
	switch within := options.Get("verifyWithinMs"); {
	case graph.IsWait(within):
		return new(within.Num()), nil
	case within.Given():
		return nil, value.TypeError(host.Prefix + `"verifyWithinMs" must be a number of milliseconds, 0 or more, not ` + within.Literal() + ".")
	}
	return nil, nil
}

// ReadCadence reads a cadence as JavaScript gives it. It is nil if none was given.
func ReadCadence(authored value.Value) (*Cadence, error) {
	switch wait := authored.Get("debounceMs"); {
	case authored.IsNullish():
		return nil, nil
	case authored.Is("commit"):
		return &Cadence{}, nil
	case authored.Is("per-keystroke"):
		return &Cadence{PerKeystroke: true}, nil
	case graph.IsWait(wait):
		return &Cadence{DebounceMs: new(wait.Num())}, nil
	}
	return nil, value.TypeError(host.Prefix + `"cadence" must be "commit", "per-keystroke" or {debounceMs: number}, not ` + authored.Literal() + ".")
}
