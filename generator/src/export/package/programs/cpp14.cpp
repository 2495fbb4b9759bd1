// Luogu builds checkers with `g++ -std=c++14`. That takes the syntax of C++17 with a warning, but
// hides its library. The drafts of that library stand in for the parts that this file needs.
#if __cplusplus < 201703L
#include <experimental/numeric>
#include <experimental/string_view>
#include <experimental/type_traits>
namespace std {
using namespace experimental;
template <class T>
constexpr bool has_unique_object_representations_v = __has_unique_object_representations(T);
template <class T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return value < low ? low : high < value ? high : value;
}
}  // namespace std
#endif
