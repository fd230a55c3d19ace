package journal

import (
	"strconv"

	"footfall/core/store/codec"
)

const (
	// A page larger than this could crowd all history out of a browser's storage, so it does without its large values.
	largestPage = 1 << 20
	smallValue  = 1 << 12
)

// write saves the changed pages and then the head, and reports whether the store now has it all.
func (s *section) write() bool {
	if s.changed && (s.unreadable || !s.writeChanges()) {
		for _, book := range s.books {
			book.prune()
		}
	}
	return !s.changed
}

func (s *section) writeChanges() bool {
	var emptied []string
	for _, book := range s.books {
		for page := range book.dirty.All() {
			if keys := book.keysOn(page); keys != nil {
				if !s.writePage(book, page) {
					return false
				}
			} else if book.sizes[page] > 0 {
				s.resize(book, page, 0)
				emptied = append(emptied, s.pageKey(book, page))
			}
			book.dirty.Delete(page)
		}
	}
	for room := s.journal.env.Room; room > 0 && s.size > room; {
		gaveUp := s.giveUpOldest()
		if !gaveUp {
			break
		}
	}
	s.serial++
	head := s.encodeHead()
	if !s.journal.set(s.key, head) {
		return false
	}
	for _, key := range emptied {
		s.store().Remove(key)
	}
	s.head, s.changed = head, false
	return true
}

func (s *section) writePage(book *Book, page int) bool {
	for longest := longestValue; ; {
		keys := book.keysOn(page)
		if keys == nil {
			return true // It has been given up to make room for itself.
		}
		rows := book.encode(s.journal, nil, keys, longest)
		if len(rows) > largestPage && longest > smallValue && book.History {
			longest = smallValue
			continue
		}
		err := s.store().Set(s.pageKey(book, page), string(rows))
		if err == nil {
			s.resize(book, page, len(rows))
			return true
		}
		if len(rows) > largestPage && longest > smallValue {
			longest = smallValue
			continue
		}
		madeRoom := s.journal.history.giveUpOldest()
		switch {
		case madeRoom:
		case len(rows) > smallValue && longest > smallValue:
			longest = smallValue
		case book.History && book.floor < (page+1)*pageRows:
			// What little room there is goes to the state, the open fires and a person's answers.
			book.floor = (page + 1) * pageRows
			s.journal.noteFull()
		default:
			s.journal.cannotWrite(err)
			return false
		}
	}
}

func (s *section) encodeHead() string {
	c := codec.Writer(appendKey(openDocument(s.counters), "store"))
	c.Group(s.columns)
	out := c.Bytes()
	for _, book := range s.books {
		out = append(appendKey(out, book.Name), '[')
		for i, edge := range book.pages {
			if i > 0 {
				out = append(out, ',')
			}
			out = strconv.AppendInt(out, int64(edge), 10)
		}
		out = append(out, ']')
	}
	return string(append(out, '}'))
}

// giveUpOldest removes the oldest quarter of each book of history from the store, and reports whether there was any.
// The session itself keeps those rows.
func (s *section) giveUpOldest() (gaveUp bool) {
	for _, book := range s.books {
		var pages []int
		for _, page := range book.pages.all() {
			if book.History && (page+1)*pageRows > book.floor {
				pages = append(pages, page)
			}
		}
		for _, page := range pages[:(len(pages)+3)/4] {
			gaveUp, book.floor = true, (page+1)*pageRows
			if keys := book.keysOn(page); keys == nil {
				s.store().Remove(s.pageKey(book, page))
				s.resize(book, page, 0)
			} else if rows := book.encode(s.journal, nil, keys, smallValue); s.store().Set(s.pageKey(book, page), string(rows)) == nil {
				s.resize(book, page, len(rows))
			}
		}
	}
	if gaveUp {
		s.journal.noteFull()
	}
	return gaveUp
}

func (j *Journal) noteFull() {
	j.note("full", "storage is full or blocked, so the oldest history is no longer stored. It stays in this session until the next page load.")
}
