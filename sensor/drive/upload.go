package drive

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// An app may open its file chooser a little after the click, and a drop zone may take a moment to get ready.
const (
	chooserEveryMs = 50
	chooserLooks   = 6
)

const takesNoFiles = "The control opened no file input, and takes no drop."

// upload gives the action's own control its files.
func (r *run) upload(s sought) {
	r.giveFiles(s, r.job.Action.Control.FileKeys(r.job.Payload)[0], true, r.finish)
}

// giveFiles hands the files under a key of the payload to a file input, to the one that a control opens, or to a drop zone.
func (r *run) giveFiles(s sought, key string, isLast bool, then func()) {
	files, _, err := upload.Read(graph.FilesAt(r.job.Payload, key), upload.MostBytes)
	if err != nil {
		r.unusable(key)
		return
	}
	r.await(s, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		one, reason := fileControl(found, crowded)
		if one == nil {
			return &settle.PageRefusal{Reason: reason}, nil
		}
		transfer := func() {
			r.findChooser(*one, func(input int) {
				r.final = isLast
				(&delivery{r, s, *one, cmp.Or(key, "value"), files, then}).start(input)
			})
		}
		if !isVisible(*one) {
			return nil, transfer
		}
		return nil, func() { r.ifAllowed(*one, false, transfer) }
	})
}

// fileControl is theOne, but for taking a file input that is hidden or covered, as most are.
func fileControl(found []protocol.Found, crowded bool) (one *protocol.Found, reason string) {
	one, reason = theOne(found, crowded)
	inputs := slices.DeleteFunc(slices.Clone(found), func(f protocol.Found) bool { return !f.Element.IsFileInput() })
	switch {
	case one != nil || reason == settle.ElementAmbiguous || len(inputs) == 0:
		return one, reason
	case len(inputs) > 1:
		return nil, settle.ElementAmbiguous
	case !inputs[0].Enabled:
		return nil, settle.ElementDisabled
	}
	return &inputs[0], ""
}

// findChooser gives the file input that a control is, holds or has opened, or 0.
func (r *run) findChooser(f protocol.Found, then func(input int)) {
	r.ask(protocol.Touch{Move: protocol.FindChooser, Ref: f.Ref}, func(touched protocol.Touched) { then(touched.Chooser) })
}

// delivery is the way of some files to one control.
type delivery struct {
	*run
	sought  sought
	control protocol.Found
	key     string
	files   []upload.File
	then    func()
}

func (d *delivery) start(input int) {
	if input != 0 {
		d.attach(input)
		return
	}
	d.click(d.sought, d.control, 1, func(f protocol.Found) {
		d.control = f
		d.awaitChooser(chooserLooks)
	})
}

func (d *delivery) awaitChooser(looksLeft int) {
	d.findChooser(d.control, func(input int) {
		switch {
		case input != 0:
			d.attach(input)
		case looksLeft > 0:
			d.host.After(chooserEveryMs, func() { d.awaitChooser(looksLeft - 1) })
		default:
			d.drop()
		}
	})
}

// attach looks the gated uploads up, since an input that is hidden has no path for the guard to try.
func (d *delivery) attach(input int) {
	d.read(d.guard.uploads(), func(results []protocol.Result) {
		for _, result := range results {
			if slices.ContainsFunc(result.Found, func(f protocol.Found) bool { return f.Ref == input }) {
				d.abandon(&settle.PageRefusal{Reason: settle.ElementGuarded})
				return
			}
		}
		d.offerFiles(protocol.Touch{Move: protocol.Attach, To: input, Files: d.files}, d.then)
	})
}

func (d *delivery) drop() {
	d.offerFiles(protocol.Touch{Move: protocol.BringFiles, Files: d.files}, func() {
		d.host.After(chooserEveryMs, func() { d.offerFiles(protocol.Touch{Move: protocol.DropFiles}, d.then) })
	})
}

// offerFiles makes a move with the files, and refuses if they are not taken.
func (d *delivery) offerFiles(t protocol.Touch, then func()) {
	t.Ref = d.control.Ref
	d.touch(t, func(missing bool) {
		switch {
		case missing:
			d.abandon(&settle.PageRefusal{Reason: settle.ElementNotFound})
		case d.touched.Unfit != "":
			d.abandon(&settle.PageRefusal{Reason: settle.PayloadUnusable, Fields: []string{d.key}, Messages: []string{d.touched.Unfit}})
		case d.touched.Declined:
			d.abandon(&settle.PageRefusal{Reason: settle.NeedsPerson, Messages: []string{takesNoFiles}})
		default:
			then()
		}
	})
}

// noteFiles has a form's file input read back, if it keeps its files. An app that empties it later has to show their names.
func (r *run) noteFiles(s sought, given value.Value, then func()) {
	r.lookAgain(&entry{sought: s}, func(after []protocol.Found) {
		if len(after) == 1 && after[0].Element.IsFileInput() && after[0].Value.Str() != "" {
			name := upload.List(given)[0].Get("name").Str()
			e := r.note(s, after[0], r.field, given, func(now []protocol.Found) bool {
				return now[0].Value.Str() != "" || strings.Contains(now[0].Field.Around, name)
			})
			r.refilled[e.slot] = true // The app might have the files twice.
		}
		then()
	})
}
