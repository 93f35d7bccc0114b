// Stands for a compiler that is built with AddressSanitizer.
#include <cstdio>
#include <cstring>

int* volatile block = nullptr;

[[gnu::noinline]] int readFreed() {
  delete block;
  return *block;
}

int main(int /*count*/, char** words) {
  block = new int(0);
  if (std::strcmp(words[1], "use-after-free") == 0) return readFreed() + 2;
  block = nullptr;
  std::puts("Swift version 0-asan");
}
