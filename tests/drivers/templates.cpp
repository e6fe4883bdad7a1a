// Instantiates much of the standard library, which gives thousands of small functions at -O0.
#include <algorithm>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <regex>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

template <int Id> struct Record {
  int key;
  std::string name;
  bool operator<(const Record &other) const { return key < other.key; }
};

template <int Id> int sum_keys(int count) {
  using Item = Record<Id>;
  std::vector<Item> items;
  for (int key = count; key > 0; key--) items.push_back({key, std::to_string(key)});
  std::stable_sort(items.begin(), items.end());
  std::set<Item> unique(items.begin(), items.end());
  std::deque<Item> queue(unique.begin(), unique.end());
  std::unordered_map<std::string, std::shared_ptr<Item>> by_name;
  for (const Item &item : queue) by_name.emplace(item.name, std::make_shared<Item>(item));
  std::map<int, std::variant<int, Item>> by_key;
  for (const auto &[name, item] : by_name) by_key[item->key] = *item;
  std::function<int(int, const Item &)> add = [&](int sum, const Item &item) {
    return sum + std::get<Item>(by_key.at(item.key)).key;
  };
  return std::accumulate(items.begin(), items.end(), 0, add);
}

int main() {
  std::string total = std::to_string(sum_keys<0>(3) + sum_keys<1>(4) + sum_keys<2>(5) + sum_keys<3>(6));
  std::cout << std::regex_replace(total, std::regex("([0-9])([0-9])"), "$2$1") << '\n';
}
