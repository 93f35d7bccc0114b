#include "generators/program/rewrites/topics.h"

namespace wrtcheck::generators::rewrites {

// Each is defined in the file of its name.
#define TOPIC(name) Topic name##Topic();
#include "generators/program/rewrites/topics.def"
#undef TOPIC

const std::vector<Topic>& topics() {
  static const std::vector<Topic> all{
#define TOPIC(name) name##Topic(),
#include "generators/program/rewrites/topics.def"
#undef TOPIC
  };
  return all;
}

}  // namespace wrtcheck::generators::rewrites
