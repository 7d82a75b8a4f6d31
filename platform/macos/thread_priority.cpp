#include "platform/thread_priority.h"

#include <pthread/qos.h>

namespace vc::platform {

void lower_thread_priority() {
  ::pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
}

}  // namespace vc::platform
