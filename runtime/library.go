package runtime

// The native types and modules declare themselves when they are linked in.
import (
	_ "obtype/runtime/modules/array"
	_ "obtype/runtime/modules/binascii"
	_ "obtype/runtime/modules/bisect"
	_ "obtype/runtime/modules/builtins"
	_ "obtype/runtime/modules/cmath"
	_ "obtype/runtime/modules/collections"
	_ "obtype/runtime/modules/functools"
	_ "obtype/runtime/modules/hashes"
	_ "obtype/runtime/modules/heapq"
	_ "obtype/runtime/modules/itertools"
	_ "obtype/runtime/modules/math"
	_ "obtype/runtime/modules/operator"
	_ "obtype/runtime/modules/random"
	_ "obtype/runtime/modules/structs"
	_ "obtype/runtime/types/dicts"
	_ "obtype/runtime/types/iterators"
	_ "obtype/runtime/types/namespace"
	_ "obtype/runtime/types/numbers"
	_ "obtype/runtime/types/ranges"
	_ "obtype/runtime/types/sequences"
	_ "obtype/runtime/types/sets"
)
