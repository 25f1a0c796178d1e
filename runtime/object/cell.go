package object

func init() {
	CellType.Define(func(b *Builder) {
		b.Doc("cell([contents])\n--\n\nThe box in which a function and its closures share a variable.")
		b.Constructor("cell(contents=<unrepresentable>, /)", func(t *Thread, _ Value, args Args) (Value, error) {
			return t.NewCell(args.Opt(0)).Value(), nil
		})
		b.Slots.Repr, b.Slots.Compare = cellRepr, cellCompare
		b.GetSet("cell_contents", "", func(t *Thread, self Value) (Value, error) {
			if contents := self.Cell().Contents; !contents.IsNil() {
				return contents, nil
			}
			return Nil, t.Errorf(ValueError, "Cell is empty")
		}, func(_ *Thread, self, value Value) error {
			self.Cell().Contents = value
			return nil
		})
	})
}

func cellRepr(t *Thread, self Value) (Value, error) {
	contents := self.Cell().Contents
	if contents.IsNil() {
		return t.Sprintf("<cell at %#x: empty>", self.ID())
	}
	return t.Sprintf("<cell at %#x: %s object at %#x>", self.ID(), t.TypeName(contents), contents.ID())
}

// cellCompare puts empty cells first.
func cellCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	if other.Kind() != KindCell {
		return NotImplemented, nil
	}
	a, b := self.Cell().Contents, other.Cell().Contents
	if a.IsNil() || b.IsNil() {
		return Bool(op.Holds(pick(b.IsNil(), 1, 0) - pick(a.IsNil(), 1, 0))), nil
	}
	return t.Compare(op, a, b)
}
