package magics

import (
	_ "embed"
	"math/big"
	"slices"
	"strings"
	"sync"

	"obtype/runtime/object"
)

//go:generate python3.12 cslots.py
//go:embed cslots.txt
var cSlotTable string

// A cSlot is a function pointer of CPython's type objects. The runtime's slots
// are fewer: one serves both sq_length and mp_length, for instance.
type cSlot struct {
	name string
	id   object.SlotID
}

// numberSlotStems follow "nb_" or "nb_inplace_", by operator.
var numberSlotStems = [object.BinaryOpCount]string{
	object.Add: "add", object.And: "and", object.FloorDiv: "floor_divide", object.LShift: "lshift", object.MatMul: "matrix_multiply",
	object.Mul: "multiply", object.Mod: "remainder", object.Or: "or", object.Pow: "power", object.RShift: "rshift",
	object.Sub: "subtract", object.TrueDiv: "true_divide", object.Xor: "xor", object.DivMod: "divmod",
}

// cNames returns the C slots that a slot of the runtime stands for, in the order that CPython tries them.
func cNames(id object.SlotID) []string {
	switch {
	case id >= object.SlotInPlace:
		return []string{"nb_inplace_" + numberSlotStems[id-object.SlotInPlace]}
	case id >= object.SlotBinary:
		return []string{"nb_" + numberSlotStems[id-object.SlotBinary]}
	}
	return strings.Fields([...]string{
		object.SlotRepr: "tp_repr", object.SlotHash: "tp_hash", object.SlotCall: "tp_call", object.SlotStr: "tp_str",
		object.SlotGetAttr: "tp_getattro", object.SlotSetAttr: "tp_setattro", object.SlotCompare: "tp_richcompare",
		object.SlotIter: "tp_iter", object.SlotNext: "tp_iternext", object.SlotGet: "tp_descr_get", object.SlotSet: "tp_descr_set",
		object.SlotInit: "tp_init", object.SlotNew: "tp_new", object.SlotFinalize: "tp_finalize", object.SlotBuffer: "bf_getbuffer",
		object.SlotAwait: "am_await", object.SlotAIter: "am_aiter", object.SlotANext: "am_anext", object.SlotPowMod: "nb_power",
		object.SlotNeg: "nb_negative", object.SlotPos: "nb_positive", object.SlotAbs: "nb_absolute", object.SlotBool: "nb_bool",
		object.SlotInvert: "nb_invert", object.SlotInt: "nb_int", object.SlotFloat: "nb_float", object.SlotIndex: "nb_index",
		object.SlotLen: "sq_length mp_length", object.SlotGetItem: "mp_subscript sq_item", object.SlotSetItem: "mp_ass_subscript sq_ass_item",
		object.SlotConcat: "sq_concat", object.SlotRepeat: "sq_repeat", object.SlotContains: "sq_contains",
		object.SlotInPlaceConcat: "sq_inplace_concat", object.SlotInPlaceRepeat: "sq_inplace_repeat",
	}[id])
}

// cSlots returns the slots in the order of the table, and each native type's two masks.
var cSlots = sync.OnceValues(func() ([]cSlot, map[string][]string) {
	lines := strings.Split(strings.TrimSpace(cSlotTable), "\n")
	ids := map[string]object.SlotID{}
	for id := range object.SlotInPlace + object.SlotID(object.BinaryOpCount) {
		for _, name := range cNames(id) {
			ids[name] = id
		}
	}
	masks := map[string][]string{}
	for _, line := range lines[2:] {
		if fields := strings.Fields(line); len(fields) == 3 {
			masks[fields[0]] = fields[1:]
		}
	}
	return mapped(strings.Fields(lines[1]), func(name string) cSlot { return cSlot{name, ids[name]} }), masks
})

// slotSource returns the class whose special method fills a C slot of c, or nil if the slot is empty.
func slotSource(c *object.Type, name string) *object.Type {
	slots, masks := cSlots()
	bit := slices.IndexFunc(slots, func(slot cSlot) bool { return slot.name == name })
	id := slots[bit].id
	methods := id.Methods()
	at := slices.IndexFunc(c.MRO, func(class *object.Type) bool {
		return slices.ContainsFunc(methods, func(method string) bool { return !class.Dict.GetString(method).IsNil() })
	})
	if at < 0 && (c.Spec() == nil || masks[c.Name] == nil) {
		return nil
	}
	source, filled := c.MRO[max(at, 0)], c.HasSlot(id)
	if known := masks[choose(c.Spec() != nil, c, source).Name]; source.Spec() != nil && known != nil {
		mask, _ := new(big.Int).SetString(known[choose(c.Spec() != nil, 0, 1)], 16)
		filled = mask.Bit(bit) == 1
	} else if id == object.SlotHash {
		filled = true // __hash__ = None stands for a function that raises
	}
	return choose(filled, source, nil)
}

// cSlotName returns the C slot that CPython would use where the runtime uses id.
func cSlotName(c *object.Type, id object.SlotID) string {
	names := cNames(id)
	if len(names) > 1 && slotSource(c, names[0]) == nil {
		return names[1]
	}
	return names[0]
}
