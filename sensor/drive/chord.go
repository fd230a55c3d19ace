package drive

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

var (
	keyNames = strings.Fields("Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight " +
		"F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")
	keyAliases = map[string]string{
		"space": " ", "plus": "+", "return": "Enter", "esc": "Escape", "del": "Delete",
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	}
)

// parseChord reads keys such as "Mod+Shift+K", or a sequence such as "g i". It is nil if any is unknown.
func parseChord(chord string) (keys []protocol.Key) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(chord), " + ", "+")) {
		parts := strings.Split(strings.Replace(word, "++", "+plus", 1), "+")
		if word == "+" {
			parts = []string{"plus"}
		}
		key := protocol.Key{Name: keyName(parts[len(parts)-1])}
		for _, modifier := range parts[:len(parts)-1] {
			switch modifier {
			case "ctrl", "control":
				key.Ctrl = true
			case "meta", "cmd", "command":
				key.Meta = true
			case "alt", "option":
				key.Alt = true
			case "shift":
				key.Shift = true
			case "mod", "cmdorctrl", "controlormeta":
				key.Mod = true
			default:
				return nil
			}
		}
		if key.Name == "" {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}

// keysOf reads what a press presses, which is Enter unless it says otherwise.
func keysOf(chord string) []protocol.Key { return parseChord(cmp.Or(chord, "Enter")) }

func keyName(lowerCase string) string {
	if at := slices.IndexFunc(keyNames, func(name string) bool { return strings.EqualFold(name, lowerCase) }); at >= 0 {
		return keyNames[at]
	}
	if text.Len(lowerCase) == 1 {
		return lowerCase
	}
	return keyAliases[lowerCase]
}

// chord presses each key wherever the focus is. Enter and Space would press what has it, so they are guarded as a click is.
func (r *run) chord(keys []protocol.Key) {
	if !r.begun && r.guard.forbidsChord(keys) {
		r.refuse(settle.ElementGuarded)
		return
	}
	r.read([]protocol.Query{{Focused: true, Want: usable, Limit: 1, Plan: &r.guard.plan}}, func(results []protocol.Result) {
		key, focused := keys[0], results[0].Found
		switch {
		case focused == nil:
			r.refuse(settle.ElementNotFound)
		case (key.Name == "Enter" || key.Name == " ") && isVisible(focused[0]) && r.guard.forbids(focused[0].Use, key.Name == "Enter"):
			r.refuse(settle.ElementGuarded)
		default:
			r.final = len(keys) == 1
			r.touch(protocol.Touch{Move: protocol.Press, Ref: focused[0].Ref, Key: key}, func(missing bool) {
				switch {
				case missing:
					r.refuse(settle.ElementNotFound)
				case r.final:
					r.finish()
				default:
					r.chord(keys[1:])
				}
			})
		}
	})
}
