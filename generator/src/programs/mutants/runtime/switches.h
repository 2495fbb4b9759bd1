// What a C or C++ source with switches calls. It includes nothing, and every name starts with hm_
// or HM_, so that it cannot clash with the source's own names. Its macros use no type's keyword,
// since sources redefine `int`.
//
// A site is a place with up to eight mutants, its variants. Each has a bit in `hm_on`.
#ifdef __cplusplus
extern "C" {
#endif
extern unsigned char hm_on[];
extern long long hm_fuel;
// Says that a variant would now differ from the original, and gives whether to take it.
int hm_take(int site, int variant);
// Says that a site's operands are not whole numbers, so that it has no mutants.
void hm_unfit(int site);
void hm_refuel(void);
__SIZE_TYPE__ hm_bytes(__SIZE_TYPE__ count);
#ifdef __cplusplus
}
#endif

#define HM_IS_ON(site) __builtin_expect(hm_on[site], 0)
#define HM_TAKES(site, variant) (HM_IS_ON(site) && hm_take(site, variant))
#define HM_WORK(amount) (hm_fuel -= (amount))
#define HM_TICK(amount) (__builtin_expect(HM_WORK(amount) < 0, 0) ? hm_refuel() : (void)0)

static inline int hm_offset(int site, int half) {
  return hm_take(site, 0) ? 1 : hm_take(site, 1) ? -1 : hm_take(site, 2) ? -half : 0;
}
// A constant: one more, one less, or less by `half`.
#define HM_CONSTANT(site, value, half) (value + (HM_IS_ON(site) ? hm_offset(site, half) : 0))

// Variant 0 makes a condition always true, and variant 1 always false.
static inline int hm_force(int site, int holds) {
  return HM_TAKES(site, holds) ? !holds : holds;
}

// One variable in place of another.
#define HM_OTHER(site, own, other) \
  (HM_IS_ON(site) && own != other && hm_take(site, 0) ? other : own)

#ifdef __cplusplus

#define HM_CONDITION(site, test) (hm_force(site, test ? 1 : 0) != 0)

template <class T> struct hm_plain { typedef T type; };
template <class T> struct hm_plain<T&> : hm_plain<T> {};
template <class T> struct hm_plain<const T> : hm_plain<T> {};
template <class T> constexpr bool hm_whole = false;
#define HM_WHOLE(T) \
  template <> constexpr bool hm_whole<signed T> = true; \
  template <> constexpr bool hm_whole<unsigned T> = true;
HM_WHOLE(char) HM_WHOLE(short) HM_WHOLE(int) HM_WHOLE(long) HM_WHOLE(long long)
#ifdef __SIZEOF_INT128__
HM_WHOLE(__int128)
#endif
template <> constexpr bool hm_whole<char> = true;
template <> constexpr bool hm_whole<bool> = true;
template <class T> constexpr bool hm_is_whole = hm_whole<typename hm_plain<T>::type>;
template <bool> struct hm_only;
template <> struct hm_only<true> { typedef int type; };
#define HM_IF_WHOLE(T, is_whole) typename hm_only<hm_is_whole<T> == is_whole>::type = 0

// An operator with its left operand. `Shape` has the operator, and the variants that replace it.
// Numbers are taken by value, since a bit field has no address, and all else by reference.
template <class Shape, class Left> struct hm_operation {
  int site;
  Left left;

  template <class Right, HM_IF_WHOLE(Right, true)>
  __attribute__((always_inline)) decltype(auto) operator()(Right right) {
    if constexpr (hm_is_whole<Left>) {
      return HM_IS_ON(site) ? varied(site, left, right) : Shape::plain(+left, +right);
    } else {
      return unvaried(static_cast<Right&&>(right));
    }
  }
  template <class Right, HM_IF_WHOLE(Right, false)> decltype(auto) operator()(Right&& right) {
    return unvaried(static_cast<Right&&>(right));
  }

  template <class Right> decltype(auto) unvaried(Right&& right) {
    if (HM_IS_ON(site)) hm_unfit(site);
    return Shape::plain(static_cast<Left&&>(left), static_cast<Right&&>(right));
  }
  template <class Right>
  __attribute__((noinline)) static auto varied(int site, Left left, Right right) {
    auto value = Shape::plain(+left, +right);
    Shape::vary(site, value, left, right);
    return value;
  }
};

template <class Shape, class Left, HM_IF_WHOLE(Left, true)>
__attribute__((always_inline)) inline hm_operation<Shape, Left> hm_start(int site, Left left) {
  return {site, left};
}
template <class Shape, class Left, HM_IF_WHOLE(Left, false)>
hm_operation<Shape, Left&&> hm_start(int site, Left&& left) {
  return {site, static_cast<Left&&>(left)};
}

#define HM_SHAPE(name, op, variants) \
  struct name { \
    template <class L, class R> \
    __attribute__((always_inline)) static decltype(auto) plain(L&& l, R&& r) { \
      return static_cast<L&&>(l) op static_cast<R&&>(r); \
    } \
    template <class V, class L, class R> \
    static void vary(int hm_site, V& hm_value, L hm_l, R hm_r) { variants } \
  };
// A call evaluates its function before its argument, which keeps the operands in their order.
#define HM_BINARY(site, shape, left, op, right) hm_start<shape>(site, left)(right)

#else

#define HM_CONDITION(site, test) hm_force(site, test ? 1 : 0)
#define HM_SHAPE(name, op, variants)
#define HM_BINARY(site, shape, left, op, right) \
  ({ \
    __auto_type hm_l = left + 0; \
    __auto_type hm_r = right + 0; \
    __auto_type hm_value = hm_l op hm_r; \
    enum { hm_site = site }; \
    if (HM_IS_ON(site)) { shape##_variants } \
    hm_value; \
  })

#endif

#define HM_VARIANT(variant, other) \
  if (hm_on[hm_site] >> variant & 1 && (other) != hm_value && hm_take(hm_site, variant)) \
    hm_value = (other);
