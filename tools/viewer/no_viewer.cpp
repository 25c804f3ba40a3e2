// Takes the place of the bundled page in a build without the viewer's npm packages.
#include "tools/scene/page.hpp"

std::string_view datscope::tools::viewer_template() {
    return {};
}
