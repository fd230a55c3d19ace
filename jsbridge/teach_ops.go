package jsbridge

import (
	"slices"

	"footfall/core/tools/mapedit"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/lesson"
	"footfall/sensor/teach"
)

// lessonStore is a lesson.Store behind two JavaScript functions.
type lessonStore struct{ read, write value.Value }

func (s lessonStore) Read(key string) value.Value {
	data, err := s.read.Call(value.String(key))
	if err == nil {
		data, err = data.Copy() // What a function returns is only lent.
	}
	if err != nil {
		return value.Null
	}
	return data
}

func (s lessonStore) Write(key string, data value.Value) error {
	_, err := s.write.Call(value.String(key), data)
	return err
}

// openLessons takes the functions that read and write a key, and one to call after each change.
func openLessons(sc *scope, args arguments) (value.Encoder, error) {
	changed := args.at(2).Retain()
	store := lessonStore{args.at(0).Retain(), args.at(1).Retain()}
	sc.lessons = lesson.Open(store, sc.Now, sc.link.OrderLessons, func() {
		sc.lastLearnt = nil
		_, _ = changed.Call()
	})
	sc.link.Lessons = sc.lessons
	return nil, nil
}

func teachingState(sc *scope, _ arguments) (value.Encoder, error) { return sc.lessons, nil }

// setTeaching takes whether to record, which may be left as it is, and whether to point.
func setTeaching(sc *scope, args arguments) (value.Encoder, error) {
	sc.lessons.Teach(args.at(0).IsTrue() || !args.at(0).Given() && sc.lessons.Recording, args.at(1).IsTrue())
	return nil, nil
}

func lessons(sc *scope, _ arguments) (value.Encoder, error) { return sc.lessons.All(), nil }

// discardLessons takes the keys of drafts, or none for everything, and whether to bring those back instead.
func discardLessons(sc *scope, args arguments) (value.Encoder, error) {
	switch {
	case args.at(1).IsTrue():
		sc.lessons.Restore(args.at(0).Texts())
	case args.at(0).Given():
		sc.lessons.Decline(args.at(0).Texts())
	default:
		sc.lessons.Discard()
	}
	return nil, nil
}

func drafts(sc *scope, args arguments) (value.Encoder, error) {
	return value.All(sc.learn().DraftsFor(args.at(0), sc.lessons.Declined)), args.at(0).Readable()
}

func notices(sc *scope, _ arguments) (value.Encoder, error) {
	return value.All(sc.learn().Notices), nil
}

func acceptDrafts(sc *scope, args arguments) (value.Encoder, error) {
	return sc.learn().Accept(args.at(0), args.at(1).Items())
}

func actionsOfMap(_ *scope, args arguments) (value.Encoder, error) {
	return value.All(teach.ActionsOf(args.at(0))), args.at(0).Readable()
}

func editAction(sc *scope, args arguments) (value.Encoder, error) {
	if err := mapedit.CheckIdle(sc.session.World(), args.at(1).Str()); err != nil {
		return nil, err
	}
	return teach.Edit(args.at(0), args.at(1).Str(), args.at(2))
}

func removeAction(sc *scope, args arguments) (value.Encoder, error) {
	if err := mapedit.CheckIdle(sc.session.World(), args.at(1).Str()); err != nil {
		return nil, err
	}
	return teach.Remove(args.at(0), args.at(1).Str())
}

func readingsOfMap(_ *scope, args arguments) (value.Encoder, error) {
	return value.Strings(teach.ReadingsOf(args.at(0))), args.at(0).Readable()
}

func removeReading(_ *scope, args arguments) (value.Encoder, error) {
	return teach.RemoveReading(args.at(0), args.at(1).Str())
}

// withDrafts gives each use its complete draft, if the lessons have one. A row is written before anything has come of its use.
func (sc *scope) withDrafts(rows []*world.Gap) []*world.Gap {
	if sc.lessons == nil || !slices.ContainsFunc(rows, func(row *world.Gap) bool { return row.Kind == world.Explored }) {
		return rows
	}
	learnt, rows := sc.learn(), slices.Clone(rows)
	for i, row := range rows {
		if draft := learnt.ForUse(row.ActionID); row.Kind == world.Explored && draft.Given() {
			rows[i] = new(*row)
			rows[i].Draft = draft
		}
	}
	return rows
}

// learn goes through the lessons again only once they have changed.
func (sc *scope) learn() *teach.Learnt {
	if sc.lastLearnt == nil {
		sc.lastLearnt = teach.Learn(sc.lessons.All())
	}
	return sc.lastLearnt
}
